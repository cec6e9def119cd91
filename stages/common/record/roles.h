/* What a person can have done: the `role` of an activity. The order is that of the counts in a developer record,
 * so new roles go last. */
#ifndef SKILLMILL_ROLES_H
#define SKILLMILL_ROLES_H

#include "common/base/str.h"

typedef enum {
    ROLE_AUTHOR,
    ROLE_COAUTHOR,
    ROLE_PULL,
    ROLE_MERGE,
    ROLE_REVIEW,
    ROLE_PUSH,
    ROLE_ISSUE,
    ROLE_COMMENT,
    ROLE_ANSWER,
    ROLE_QUESTION,
    ROLE_COUNT
} Role;

Str role_name(Role role);
/* What a profile calls the number of them: "commits", "prs". */
const char *role_count_name(Role role);
/* ROLE_COUNT if there is no such role. */
Role role_named(Str name);

#endif
