#include "state/reading.h"

#include "common/base/diagnostics.h"
#include "common/base/files.h"
#include "common/base/input.h"

typedef struct {
    void (*handle)(void *context, Cache *cache);
    void *context;
} CacheWalk;

typedef struct {
    CachePart last;
    JsonHandler handle;
    void *context;
} RecordWalk;

void each_json_line(const char *path, JsonHandler handle, void *context) {
    Input *input = input_open(path);
    if (!input)
        die_errno("%s: cannot open", path);
    JsonParser parser = {0};
    for (Str line; input_line(input, &line);) {
        const Json *json = json_parse(&parser, line);
        if (!json)
            die("%s:%lld: the file is damaged: %s", input_name(input), (long long)input_line_number(input),
                parser.error);
        handle(context, json);
    }
    if (input_error(input))
        die("%s: %s", input_name(input), input_error(input));
    json_parser_free(&parser);
    input_close(input);
}

static void visit_cache(void *context, const char *path, Str name) {
    (void)name;
    const CacheWalk *walk = context;
    Cache cache;
    cache_open(&cache, path);
    walk->handle(walk->context, &cache);
    cache_close(&cache);
}

void each_cache(const char *state, void (*handle)(void *context, Cache *cache), void *context) {
    Buf folder = {0};
    if (!folder_each(join_path(&folder, state, "cache"), visit_cache, &(CacheWalk){handle, context}))
        die_errno("%s: cannot read the folder", folder.data);
    buf_free(&folder);
}

static void visit_records(void *context, Cache *cache) {
    const RecordWalk *walk = context;
    JsonParser parser = {0};
    Buf lines = {0};
    for (CachePart part = 0; part <= walk->last; part++) {
        VECTOR_EACH(segment, cache->index.parts[part]) {
            buf_clear(&lines);
            cache_load(cache, part, segment, &lines);
            for (Str rest = buf_str(&lines), line; str_split(&rest, '\n', &line);)
                walk->handle(walk->context, json_parse_own(&parser, line));
        }
    }
    json_parser_free(&parser);
    buf_free(&lines);
}

void each_cached_record(const char *state, CachePart last, JsonHandler handle, void *context) {
    each_cache(state, visit_records, &(RecordWalk){last, handle, context});
}
