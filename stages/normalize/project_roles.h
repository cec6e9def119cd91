/* What a repository is, such as an Android app or a compiler, and so whose job its plain code is
 * (schemas/project-roles.tsv). A ProjectRoles owns its memory; a zeroed one knows nothing. */
#ifndef SKILLMILL_NORMALIZE_PROJECT_ROLES_H
#define SKILLMILL_NORMALIZE_PROJECT_ROLES_H

#include "common/base/json.h"
#include "common/vocab/job_roles.h"
#include "common/vocab/languages.h"

typedef struct {
    VECTOR(const JobRole *) of_language; /* by the language's index */
    const JobRole *main;                 /* the best shown, among the languages that the repository has */
} ProjectRoles;

/* `shows_skill` says, for each skill, whether the repository's contents show it or a narrower one. */
void project_roles_load(ProjectRoles *roles, const Json *repo, const bool *shows_skill);
/* NULL if the repository does not tell. `language` may be NULL. */
const JobRole *project_role_of_language(const ProjectRoles *roles, const Language *language);
void project_roles_free(ProjectRoles *roles);

#endif
