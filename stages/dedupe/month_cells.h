/* Sums work by month for each of many numbered things, such as skills or topics. It owns its memory.
 * Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_MONTH_CELLS_H
#define SKILLMILL_DEDUPE_MONTH_CELLS_H

#include "common/base/strset.h"
#include "common/record/months.h"

/* One activity's share in a month. */
typedef struct {
    Month month;
    MonthRow row;
    bool is_corroborated;
} MonthEntry;

typedef struct {
    uint32_t thing;
    Month month;
    MonthRow row;
    MonthRow uncorroborated; /* a part of `row` */
} MonthCell;

typedef struct {
    StrSet keys;
    VECTOR(MonthCell) cells;
} MonthCells;

void month_cells_add(MonthCells *months, uint32_t thing, const MonthEntry *entry);
/* By thing and month. Nothing may be added afterwards until it is cleared. */
void month_cells_sort(MonthCells *months);
/* Writes the thing's `months` and `uncorroborated` from its cells at `*next`, and moves past them. */
void month_cells_write(Buf *out, const MonthCells *months, uint32_t thing, size_t *next);
void month_cells_clear(MonthCells *months);
void month_cells_free(MonthCells *months);

/* As evidence, work counts double for every four years that it is newer. */
double recency_of(Day day);

#endif
