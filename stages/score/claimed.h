/* What sources claim, set beside what was measured. Each writer adds members to the open object in `out`. */
#ifndef SKILLMILL_SCORE_CLAIMED_H
#define SKILLMILL_SCORE_CLAIMED_H

#include "score/contributions.h"
#include "score/strength.h"

/* The claim that gives the largest figure under that key, or NULL. */
const Json *largest_claim(const Json *developer, const char *key);
void write_claimed_totals(Buf *out, const Json *developer, const SkillSheet *sheet, Day as_of);
/* The counts, dates, roles, topics and description that a source gives for a contribution. */
void write_contribution_claims(Buf *out, const Contribution *contribution, Day as_of);

#endif
