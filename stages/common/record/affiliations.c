#include "common/record/affiliations.h"

/* Where spans overlap, from the weakest reason to choose one. */
typedef enum { FIT_NONE, FIT_ACADEMIC, FIT_SPAN, FIT_OWN_ADDRESS, FIT_STATED } Fit;

bool affiliation_has_domain(const Json *affiliation, Str domain) {
    JSON_EACH(listed, json_get(affiliation, "domains"))
        if (str_equal_any_case(json_str(listed), domain))
            return true;
    return false;
}

static Fit fit_of(const Json *affiliation, Day day, Str domain) {
    const Day last = day_of_text(json_get_str(affiliation, "last"));
    if ((last && day > last) || day < day_of_text(json_get_str(affiliation, "first")))
        return FIT_NONE;
    if (!affiliation_is_inferred(affiliation))
        return FIT_STATED;
    if (affiliation_has_domain(affiliation, domain))
        return FIT_OWN_ADDRESS;
    return json_get_flag(affiliation, "academic") ? FIT_ACADEMIC : FIT_SPAN;
}

const Json *affiliation_on_day(const Json *affiliations, Day day, Str domain) {
    const Json *best = NULL;
    Fit best_fit = FIT_NONE;
    JSON_EACH(affiliation, day > 0 ? affiliations : NULL) {
        const Fit fit = fit_of(affiliation, day, domain);
        if (fit > best_fit) {
            best = affiliation;
            best_fit = fit;
        }
    }
    return best;
}
