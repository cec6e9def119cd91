/* The totals of a profile. Each function adds members to the open object in `out`. */
#ifndef SKILLMILL_SCORE_EXPERIENCE_H
#define SKILLMILL_SCORE_EXPERIENCE_H

#include "common/base/date.h"
#include "common/base/json.h"

/* The years, first_active, last_active and commits. */
void write_experience(Buf *out, const Json *developer, Day as_of);
void write_stackoverflow(Buf *out, const Json *developer, Day as_of);
void write_languages(Buf *out, const Json *developer);
void write_yearly_activity(Buf *out, const Json *developer, Day as_of);

#endif
