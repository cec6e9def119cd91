/* Sums the commits and the people of each company, repository and year over all profiles. It owns its memory.
 * Zero-initialise it. */
#ifndef SKILLMILL_COMPANY_TOTALS_H
#define SKILLMILL_COMPANY_TOTALS_H

#include "common/base/json.h"
#include "common/base/strset.h"

typedef struct {
    Str members; /* that name it, as the start of a JSON object */
    int64_t commits, people, by_address;
} CompanyTotal;

typedef struct {
    StrSet keys;
    VECTOR(CompanyTotal) totals;
    Buf text;
} CompanyTotals;

void company_totals_add(CompanyTotals *totals, const Json *profile);
/* Visits each as a `company_total` object, in order. Nothing may be added afterwards. */
void each_company_total(CompanyTotals *totals, void (*visit)(void *context, const Json *total), void *context);
void company_totals_free(CompanyTotals *totals);

#endif
