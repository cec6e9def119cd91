/* What, beside the subjects that have it, bears out that a phrase names something built. "force unwrap" names a way of
 * working: no path has it, and its commits have no file in common. */
#ifndef SKILLMILL_DEDUPE_GROUNDS_H
#define SKILLMILL_DEDUPE_GROUNDS_H

#include "dedupe/words/mentions.h"

/* From the weakest to the firmest. */
typedef enum { GROUNDS_NONE, GROUNDS_PLACE_ALONE, GROUNDS_LOOSE, GROUNDS_FIRM } Grounds;

Grounds grounds_of(const Mentions *mentions, const Phrase *phrase);
bool has_inner_capital(Str text);
/* As "RDB" and "MapLibre" are, by some subject or path. */
bool is_spelled_as_a_name(const Mentions *mentions, const Phrase *phrase);

#endif
