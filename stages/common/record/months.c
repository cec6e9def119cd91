#include "common/record/months.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"

enum { LAST_DAY = 2932896 /* 9999-12-31 */ };

void month_row_add(MonthRow *total, const MonthRow *row) {
    if (row->first && (!total->first || row->first < total->first))
        total->first = row->first;
    total->last = MAX(total->last, row->last);
    total->points += row->points;
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++)
        total->counts[kind] += row->counts[kind];
}

int64_t month_row_activities(const MonthRow *row) {
    int64_t total = 0;
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++)
        total += row->counts[kind];
    return total;
}

void month_row_write(Buf *out, const MonthRow *row) {
    size_t used = ACTIVITY_KIND_COUNT;
    while (used && !row->counts[used - 1])
        used--;
    json_open_array(out, NULL);
    json_write_int(out, NULL, row->first);
    json_write_int(out, NULL, row->last);
    json_write_int(out, NULL, row->points);
    for (size_t i = 0; i < used; i++)
        json_write_int(out, NULL, row->counts[i]);
    json_close_array(out);
}

MonthRow month_row_read(const Json *array) {
    int64_t cells[3 + ACTIVITY_KIND_COUNT] = {0};
    size_t count = 0;
    JSON_EACH(cell, array)
        if (count < COUNT_OF(cells))
            cells[count++] = bounded_amount(json_int(cell));
    MonthRow row = {(Day)MIN(cells[0], LAST_DAY), (Day)MIN(MAX(cells[0], cells[1]), LAST_DAY), cells[2], {0}};
    memcpy(row.counts, cells + 3, sizeof row.counts);
    return row;
}
