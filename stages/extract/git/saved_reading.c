#include "extract/git/saved_reading.h"

/* A line of these numbers comes first, then the missing ids, then the graph. */
enum { NEWEST, SUM_HIGH, SUM_LOW, LACKS_TREES, MISSING_BYTES, NUMBER_COUNT };

SavedReading saved_reading_parse(Str bytes, size_t id_length) {
    int64_t numbers[NUMBER_COUNT] = {0};
    Str line = NO_STR, word = NO_STR;
    str_split(&bytes, '\n', &line);
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        if (!str_split(&line, ' ', &word) || !str_to_int(word, &numbers[i]))
            return (SavedReading){0};
    const size_t missing_bytes = (size_t)numbers[MISSING_BYTES];
    if (missing_bytes > bytes.length || missing_bytes % id_length)
        return (SavedReading){0};
    return (SavedReading){.stamp = {numbers[NEWEST], (uint64_t)numbers[SUM_HIGH] << 32 | (uint32_t)numbers[SUM_LOW]},
                          .lacks_trees = numbers[LACKS_TREES] != 0,
                          .missing = str_head(bytes, missing_bytes),
                          .graph = str_from(bytes, missing_bytes)};
}

void saved_reading_write(Buf *out, const SavedReading *saved) {
    buf_format(out, "%lld %u %u %d %zu\n", (long long)saved->stamp.newest, (unsigned)(saved->stamp.sum >> 32),
               (unsigned)saved->stamp.sum, saved->lacks_trees, saved->missing.length);
    buf_add(out, saved->missing);
    buf_add(out, saved->graph);
}
