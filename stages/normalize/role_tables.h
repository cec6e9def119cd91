/* What the tables that assign roles have in common: a role, and the languages that a row is for. */
#ifndef SKILLMILL_NORMALIZE_ROLE_TABLES_H
#define SKILLMILL_NORMALIZE_ROLE_TABLES_H

#include "common/base/table.h"
#include "common/vocab/job_roles.h"
#include "common/vocab/languages.h"

typedef struct {
    const JobRole *role;
    bool *is_for_language; /* by the language's index; it lasts for the whole run */
} RoleScope;

/* Ends the program at a name that is unknown. `languages` may name groups of language-groups.tsv. */
RoleScope read_role_scope(const TableRow *row, Str role, Str languages);

#endif
