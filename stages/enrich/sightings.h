/* The spans that a developer's work addresses suggest. Their texts are the arena's. */
#ifndef SKILLMILL_ENRICH_SIGHTINGS_H
#define SKILLMILL_ENRICH_SIGHTINGS_H

#include "common/base/json.h"
#include "enrich/spans.h"

/* Each runs from a day on which such an address was used to another, and none reaches into a stated span.
 * The caller frees the list. */
Spans infer_spans(Arena *arena, const Json *developer, const Spans *stated);

#endif
