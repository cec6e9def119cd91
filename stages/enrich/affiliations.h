/* Where someone has worked: by the overrides, else by gitdm's files, else by their addresses. The texts are the
 * arena's, and the caller frees the list. */
#ifndef SKILLMILL_ENRICH_AFFILIATIONS_H
#define SKILLMILL_ENRICH_AFFILIATIONS_H

#include "common/base/json.h"
#include "enrich/spans.h"

/* The one that ends latest comes first. */
Spans list_affiliations(Arena *arena, const Json *developer);
/* The last employer, unless their later work suggests that they have left; NULL if there is none. */
const Span *latest_employer(const Spans *spans, const Json *developer);
void write_affiliations(Buf *out, const Spans *spans);

#endif
