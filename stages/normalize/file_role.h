/* Whose job a changed file is, and so a commit: roles of schemas/roles.tsv (docs/scoring.md).
 * A CommitRoles owns its memory, and can be used again for the next commit. Zero-initialise it. */
#ifndef SKILLMILL_NORMALIZE_FILE_ROLE_H
#define SKILLMILL_NORMALIZE_FILE_ROLE_H

#include "common/base/tally.h"
#include "normalize/file_weights.h"
#include "normalize/skills/credits.h"

typedef struct {
    const JobRole *role; /* NULL if there is none. For a test, that of the code that it tests */
    bool is_test;
} FileRole;

typedef struct {
    Tally product, supporting, tested;
} CommitRoles;

/* To be called before the file's credits are settled. */
FileRole role_of_file(const Credits *credits, const RepoContext *repo, const WeighedFile *file);
/* The role that its skills settle beyond doubt, or NULL. The file must have a language. */
const JobRole *role_by_framework(const Credits *credits, const WeighedFile *file);
void commit_roles_add(CommitRoles *roles, FileRole file, int64_t points);
/* Writes the `roles` array, and forgets the commit. */
void commit_roles_write(Buf *out, CommitRoles *roles);
void commit_roles_free(CommitRoles *roles);

#endif
