/* Settles what is said of a person (headline, employer, place, education...) from their claims and mail domains. */
#ifndef SKILLMILL_ENRICH_FACTS_H
#define SKILLMILL_ENRICH_FACTS_H

#include "common/base/json.h"

/* Adds the facts that are known to the open object in `out`. */
void write_facts(Buf *out, const Json *developer);

#endif
