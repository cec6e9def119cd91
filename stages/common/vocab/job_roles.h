/* The roles that a profile can name, such as "Back-end Developer", and the kinds of work, such as "bug fixes".
 * The tables are loaded on first use; results last for the whole run. */
#ifndef SKILLMILL_JOB_ROLES_H
#define SKILLMILL_JOB_ROLES_H

#include "common/base/str.h"

/* Each is empty if there is none. */
Str job_role_name(Str id);
Str job_role_of_folder(Str lower_case_name);
Str job_role_of_language(Str name);

typedef struct {
    Str id, phrase;
    double weight, theme_weight;
} WorkKind;

/* Each is NULL if there is none. */
const WorkKind *work_kind_with_id(Str id);
const WorkKind *work_kind_of_word(Str lower_case_word);

#endif
