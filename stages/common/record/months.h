/* The monthly totals of a `developer` record. A row is an array of integers: the first and the last day, the points,
 * and then counts. Days are 0 in the row for undated work. */
#ifndef SKILLMILL_MONTHS_H
#define SKILLMILL_MONTHS_H

#include "common/base/date.h"
#include "common/base/json.h"
#include "common/record/activity_kinds.h"

typedef struct {
    Day first, last;
    int64_t points;
    int64_t counts[ACTIVITY_KIND_COUNT];
} MonthRow;

/* Adds `row` to `total`, widening its span. */
void month_row_add(MonthRow *total, const MonthRow *row);
int64_t month_row_activities(const MonthRow *row);
/* Counts that are zero are left off the end. */
void month_row_write(Buf *out, const MonthRow *row);
MonthRow month_row_read(const Json *array);

#endif
