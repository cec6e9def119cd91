/* Reading the `affiliations` of a developer or a profile. Results borrow from the record. */
#ifndef SKILLMILL_AFFILIATIONS_H
#define SKILLMILL_AFFILIATIONS_H

#include "common/base/date.h"
#include "common/base/json.h"

/* The values of an affiliation's `source`, and of `company_source` where the company comes from one. */
#define FROM_DOMAIN STR("email domain")
#define FROM_GITDM STR("gitdm")
#define FROM_OVERRIDES STR("overrides")

static inline bool affiliation_is_inferred(const Json *affiliation) {
    return str_equal(json_get_str(affiliation, "source"), FROM_DOMAIN);
}
bool affiliation_has_domain(const Json *affiliation, Str domain);
/* That of work done that day, under an address at `domain` if that is known. NULL if there is none. */
const Json *affiliation_on_day(const Json *affiliations, Day day, Str domain);

#endif
