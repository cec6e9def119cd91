#include "dedupe/month_cells.h"

#include "common/base/json_writer.h"

#include <math.h>

enum { EVIDENCE_DOUBLING_DAYS = 4 * 365 };

void month_cells_add(MonthCells *months, uint32_t thing, const MonthEntry *entry) {
    const uint32_t key[] = {thing, (uint32_t)entry->month};
    const uint32_t id = strset_add(&months->keys, (Str){(const char *)key, sizeof key});
    if (id == months->cells.count)
        VECTOR_PUSH(months->cells, (MonthCell){thing, entry->month});
    month_row_add(&months->cells.items[id].row, &entry->row);
    if (!entry->is_corroborated)
        month_row_add(&months->cells.items[id].uncorroborated, &entry->row);
}

static int by_thing_then_month(const void *a, const void *b) {
    const MonthCell *left = a, *right = b;
    return left->thing != right->thing ? COMPARE(left->thing, right->thing) : COMPARE(left->month, right->month);
}

void month_cells_sort(MonthCells *months) { VECTOR_SORT(months->cells, by_thing_then_month); }

void month_cells_write(Buf *out, const MonthCells *months, uint32_t thing, size_t *next) {
    const size_t first = *next;
    json_open_array(out, "months");
    for (; *next < months->cells.count && months->cells.items[*next].thing == thing; ++*next)
        month_row_write(out, &months->cells.items[*next].row);
    json_close_array(out);
    const size_t mark = json_open_array(out, "uncorroborated");
    for (size_t i = first; i < *next; i++)
        if (month_row_activities(&months->cells.items[i].uncorroborated))
            month_row_write(out, &months->cells.items[i].uncorroborated);
    json_close_or_drop(out, mark);
}

void month_cells_clear(MonthCells *months) {
    strset_clear(&months->keys);
    months->cells.count = 0;
}

void month_cells_free(MonthCells *months) {
    strset_free(&months->keys);
    VECTOR_FREE(months->cells);
}

double recency_of(Day day) { return exp2((double)MIN(day, 100 * 365) / EVIDENCE_DOUBLING_DAYS); }
