/* What a repository is, such as an Android app or a compiler, and so whose job its plain code is
 * (schemas/project-roles.tsv). A ProjectRoles owns its memory; a zeroed one knows nothing. */
#ifndef SKILLMILL_NORMALIZE_PROJECT_ROLES_H
#define SKILLMILL_NORMALIZE_PROJECT_ROLES_H

#include "common/base/json.h"
#include "common/vocab/job_roles.h"
#include "common/vocab/languages.h"
#include "common/vocab/skills.h"

typedef struct {
    const JobRole *role;
    const Skill *skill; /* one that all such code is work in, such as Android; may be NULL */
    int64_t points;
} ProjectVerdict;

typedef struct {
    VECTOR(ProjectVerdict) of_language; /* by the language's index */
    const JobRole *main;                /* the best shown, among the languages that the repository has */
} ProjectRoles;

/* `shows_skill` says, for each skill, whether the repository's contents show it or a narrower one. */
void project_roles_load(ProjectRoles *roles, const Json *repo, const bool *shows_skill);
/* Its role is NULL if the repository does not tell. `language` may be NULL. */
ProjectVerdict project_verdict_on(const ProjectRoles *roles, const Language *language);
void project_roles_free(ProjectRoles *roles);

#endif
