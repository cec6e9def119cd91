#include "common/vocab/word_list.h"

#include "common/base/table.h"

typedef struct {
    StrSet *set;
    const char *kind;
} Wanted;

static void read_row(void *context, const TableRow *row) {
    const Wanted *wanted = context;
    if (!str_equal_any_case(row->cells[0], str_of(wanted->kind)))
        return;
    Buf lower = {0};
    buf_add_lower(&lower, row->cells[1]);
    strset_add_list(wanted->set, buf_str(&lower));
    buf_free(&lower);
}

void word_list_load(StrSet *set, const char *table, const char *column, const char *kind) {
    Buf columns = {0};
    buf_format(&columns, "kind,%s", column);
    table_read(table, columns.data, read_row, &(Wanted){set, kind});
    buf_free(&columns);
}
