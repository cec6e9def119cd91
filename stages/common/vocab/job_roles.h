/* The roles that a profile can name, such as "Back-end Developer", and the kinds of work, such as "bug fixes".
 * The tables are loaded on first use; results last for the whole run. */
#ifndef SKILLMILL_JOB_ROLES_H
#define SKILLMILL_JOB_ROLES_H

#include "common/base/str.h"

typedef struct {
    Str id, name;    /* several roles may share a name */
    int64_t percent; /* what its work counts when a person's roles are ranked */
    Str yields_to;   /* for a guess: the ids of the roles that may take over its work, comma-separated */
    uint32_t index;  /* its place in the table */
} JobRole;

/* Work that most developers do on the side, such as tests and manuals. */
static inline bool job_role_is_supporting(const JobRole *role) { return role->percent < 100; }

/* Each is NULL if there is none. */
const JobRole *job_role_with_id(Str id);
const JobRole *job_role_of_folder(Str lower_case_name);
/* The role's id, or nothing. */
Str job_role_of_language(Str name);

typedef struct {
    Str id, phrase;
    double weight, theme_weight;
} WorkKind;

/* Each is NULL if there is none. */
const WorkKind *work_kind_with_id(Str id);
const WorkKind *work_kind_of_word(Str lower_case_word);

#endif
