/* Summaries in English, put together from fields that the profile shows. Each appends to the caller's buffer. */
#ifndef SKILLMILL_SCORE_SUMMARY_H
#define SKILLMILL_SCORE_SUMMARY_H

#include "score/contributions.h"
#include "score/top_skills.h"

/* How much a summary says of one contribution. */
typedef enum { TELL_BRIEFLY, TELL_FOR_A_PERSON, TELL_IN_FULL } Detail;

/* "acme/mill (a compiler for tensors)" */
void add_project(Buf *out, const Contribution *contribution);
/* Sentences on what was built, how much and when. They start with `opening`, which ends in "work". */
void add_account(Buf *out, Str opening, const Contribution *contribution, Detail detail);

void summarise_contribution(Buf *out, const Contribution *contribution, const TopSkills *top);
void summarise_person(Buf *out, const Json *developer, const TopSkills *top, const Contributions *contributions,
                      Day as_of);

#endif
