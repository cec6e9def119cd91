/* How long someone has coded and been employed, and the totals that sources claim for them. */
#ifndef SKILLMILL_SCORE_YEARS_H
#define SKILLMILL_SCORE_YEARS_H

#include "common/base/date.h"
#include "common/base/json.h"

enum { NOT_MEASURED = -1 };

/* Whole years of their own work, without long silences; or NOT_MEASURED. */
int64_t years_seen(const Json *developer, Day as_of);
/* Whole years in dated positions, overlaps counted once; or NOT_MEASURED. */
int64_t years_in_positions(const Json *developer, Day as_of);
/* Adds years_coding, years_coding_source and years_employed to the open object. */
void write_years_of_experience(Buf *out, const Json *developer, Day as_of);

#endif
