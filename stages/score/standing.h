/* Someone's standing in one repository, inferred from its history up to a day (docs/standing.md). Owner files are only
 * copied beside it, and no score reads it. Text is appended to the caller's buffer. */
#ifndef SKILLMILL_SCORE_STANDING_H
#define SKILLMILL_SCORE_STANDING_H

#include "score/contributions.h"

/* Writes `standing`, its reason, the rank and the listings into an open contribution. `repo` may be NULL. */
void write_standing(Buf *out, const Json *repo, Day as_of);
/* " Maintainer of a and b, as inferred from the history.", and the same for a former one. */
void add_maintained_projects(Buf *out, const Contributions *contributions, Day as_of);

#endif
