/* Who is likely to review a change (docs/code.md). */
#ifndef SKILLMILL_ASK_REVIEWERS_H
#define SKILLMILL_ASK_REVIEWERS_H

#include "ask/places.h"

/* Leaves the best `most` in `candidates`, loaded: all active, and none of them among `authors`. */
void rank_reviewers(Candidates *candidates, PlaceReader *reader, const StrList *paths, const StrList *authors,
                    size_t most);

#endif
