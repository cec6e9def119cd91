/* Universities by their mail domains (universities.tsv, academic-domains.tsv). The tables load at first use and last
 * for the run. */
#ifndef SKILLMILL_ENRICH_UNIVERSITIES_H
#define SKILLMILL_ENRICH_UNIVERSITIES_H

#include "common/base/str.h"

/* Its name; or the end of `domain`, for an academic one that is not listed. Empty for any other domain, and for the
 * addresses that graduates keep. `domain` is in lower case. */
Str university_of_domain(Str domain);

#endif
