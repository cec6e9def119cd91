/* Hands an input's cached records on as they are stored: gzip members in a row are one gzip stream. */
#include "common/record/report.h"
#include "common/store/cache.h"
#include "state/tasks.h"

#include <fcntl.h>

static void add_rejects(Cache *cache, const char *path) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0)
        die_errno("%s: cannot open", path);
    Output *output = output_to_descriptor(descriptor, path);
    Buf lines = {0};
    VECTOR_EACH(segment, cache->index.parts[PART_REJECTS]) {
        buf_clear(&lines);
        cache_load(cache, PART_REJECTS, segment, &lines);
        output_write(output, buf_str(&lines));
    }
    buf_free(&lines);
    output_close(output);
}

void replay_cache(const char *const *operands, size_t count) {
    (void)count;
    Cache cache;
    cache_open(&cache, operands[0]);
    for (CachePart part = PART_HEAD; part <= PART_RECORDS; part++) {
        VECTOR_EACH(segment, cache.index.parts[part])
            output_write(standard_output(), cache_file(&cache, part, segment));
        count_out(cache_lines(&cache, part));
    }
    add_rejects(&cache, operands[1]);
    count_other("cached_rejects", cache_lines(&cache, PART_REJECTS));
    count_other(cache.index.partial ? "cached_in_part" : "cached", cache.health == CACHE_SOUND);
    cache_close(&cache);
}
