/* Settles what is said of a person (headline, employer, place, education...) from their claims and mail domains. */
#ifndef SKILLMILL_ENRICH_FACTS_H
#define SKILLMILL_ENRICH_FACTS_H

#include "common/base/json.h"

#define FACT_KEYS                                                                                                      \
    "headline", "title", "company", "company_source", "location", "bio", "links", "education", "positions",            \
        "spoken_languages", "conflicts"

/* Adds to the open object in `out` those of FACT_KEYS that are known. */
void write_facts(Buf *out, const Json *developer);

#endif
