/* Runs two shared fast paths on lines of TEXT, a tab and TEXT, for tests/test_fast_paths.py.
 * `fast_paths find` prints where the second text starts in the first, and how long a start they share.
 * `fast_paths sort BYTES` sorts the lines in that much memory. */
#include "common/base/diagnostics.h"
#include "common/base/sorter.h"
#include "common/record/report.h"

static void find_each(Input *input) {
    Buf out = {0};
    for (Str line, text; input_line(input, &line) && str_split(&line, '\t', &text);) {
        buf_clear(&out);
        buf_format(&out, "%lld %zu", (long long)str_find(text, line), str_common_start(text, line));
        emit_record(buf_str(&out));
    }
    buf_free(&out);
}

static void sort_all(Input *input, size_t memory) {
    Sorter sorter = {.memory = memory};
    Str key = NO_STR, value = NO_STR;
    while (input_line(input, &value) && str_split(&value, '\t', &key))
        sorter_add(&sorter, key, value);
    while (sorter_next(&sorter, &key, &value)) {
        output_write(standard_output(), key);
        output_write(standard_output(), STR("\t"));
        emit_record(value);
    }
    sorter_free(&sorter);
}

int main(int argc, char **argv) {
    Input *input = input_raw(0, "stdin");
    int64_t memory = 0;
    if (argc == 3 && !strcmp(argv[1], "sort") && str_to_int(str_of(argv[2]), &memory))
        sort_all(input, (size_t)memory);
    else if (argc == 2 && !strcmp(argv[1], "find"))
        find_each(input);
    else
        die("usage: fast_paths find, or fast_paths sort BYTES");
    input_close(input);
    return (int)report_finish();
}
