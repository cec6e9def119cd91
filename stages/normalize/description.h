/* What a change was about, in its own words: the phrases of its subject, its heaviest paths, and what it began.
 * The Describer owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_NORMALIZE_DESCRIPTION_H
#define SKILLMILL_NORMALIZE_DESCRIPTION_H

#include "common/base/tally.h"
#include "normalize/beginnings.h"
#include "normalize/phrases.h"

typedef struct {
    PresentCode present; /* of the last git repository */
    PhraseCutter cutter;
    Tally paths;
} Describer;

/* Adds members to the open `work` object. */
void describe_change(Buf *out, Describer *describer, const Json *activity, Str subject, const WeighedFiles *files,
                     double points);
void describer_free(Describer *describer);

#endif
