/* Whose job a changed file is: a role of schemas/roles.tsv. The id that is returned lasts for the whole run. */
#ifndef SKILLMILL_NORMALIZE_FILE_ROLE_H
#define SKILLMILL_NORMALIZE_FILE_ROLE_H

#include "normalize/file_weights.h"
#include "normalize/skills/credits.h"

/* Empty if there is none. To be called before the file's credits are settled. */
Str role_of_file(const Credits *credits, const RepoContext *repo, const WeighedFile *file);

#endif
