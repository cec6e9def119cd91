/* Stands in for a stage under command.c, and reads one vocabulary table. A real stage reads its tables once in its
 * life, so this includes the module to let go of the last run's file. */
#include "common/base/table.c" // NOLINT(bugprone-suspicious-include)

int stage_main(int argc, char **argv);

static void read_cells(void *sum, const TableRow *row) {
    for (size_t i = 0; i < TABLE_COLUMN_LIMIT; i++)
        *(uint64_t *)sum += str_hash(row->cells[i]);
}

int stage_main(int argc, char **argv) {
    uint64_t sum = 0;
    user_files.count = 0;
    arena_clear(&user_text);
    table_add_folder(argv[argc - 1]);
    table_read("fuzzed", "id,name,category,parents,aliases,detectors", read_cells, &sum);
    return 0;
}
