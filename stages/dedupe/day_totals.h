/* Counts one developer's activities in one repository by day, mail domain and UTC offset, from which enrich infers
 * employers and a time zone. No hour of the day is kept. It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_DAY_TOTALS_H
#define SKILLMILL_DEDUPE_DAY_TOTALS_H

#include "common/base/date.h"
#include "common/base/json.h"
#include "common/base/strset.h"
#include "common/record/activity_kinds.h"

typedef struct {
    uint32_t group;
    Day day;
    bool is_commit;
} DayEntry;

typedef struct {
    StrSet groups; /* each as the members that name it: its domain and its offset */
    VECTOR(DayEntry) entries;
    Buf members;
} DayTotals;

/* Empty for an address such as noreply@, which is nobody's own. */
Str domain_of_actor(const Json *activity);
void day_totals_add(DayTotals *totals, const Json *activity, ActivityKind kind, bool is_corroborated);
/* Writes the member `days` into the open object, and empties the totals. */
void day_totals_write(Buf *out, DayTotals *totals);
void day_totals_free(DayTotals *totals);

#endif
