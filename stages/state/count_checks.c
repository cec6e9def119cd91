#include "state/count_checks.h"

#include "common/base/files.h"
#include "common/record/report.h"
#include "state/counts.h"
#include "state/manifest.h"
#include "state/tasks.h"

#include <fcntl.h>
#include <jansson.h>

/* Below this, adding two counts cannot overflow. */
static const int64_t COUNT_LIMIT = INT64_MAX / 2;

static bool is_count(const json_t *value) {
    if (!json_is_integer(value))
        return false;
    return json_integer_value(value) >= 0 && json_integer_value(value) < COUNT_LIMIT;
}

/* Adds up that member of each entry. False unless all are counts, and so is their sum. */
static bool sum_member(const json_t *entries, const char *key, int64_t *sum) {
    *sum = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *value = json_object_get(json_array_get(entries, i), key);
        if (!is_count(value))
            return false;
        *sum += json_integer_value(value);
        if (*sum >= COUNT_LIMIT)
            return false;
    }
    return json_is_array(entries);
}

static bool are_stages(const json_t *stages) {
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const json_t *stage = json_array_get(stages, i);
        if (!json_is_string(json_object_get(stage, "stage")))
            return false;
        if (!is_count(json_object_get(stage, "in")) || !is_count(json_object_get(stage, "out")))
            return false;
    }
    return json_array_size(stages) > 0;
}

/* The whole lines that start so. A file that cannot be read has none, which the count then shows. */
static int64_t count_lines(const char *run, const char *name, Str start) {
    Buf path = {0};
    const int descriptor = open(join_path(&path, run, name), O_RDONLY | O_CLOEXEC);
    buf_free(&path);
    if (descriptor < 0)
        return 0;
    Input *input = input_raw(descriptor, name);
    int64_t count = 0;
    for (Str line; input_line(input, &line) == LINE_WHOLE;)
        if (str_starts(line, start))
            count++;
    input_close(input);
    return count;
}

static void check_each_stage(const json_t *stages, Buf *faults) {
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const json_t *stage = json_array_get(stages, i);
        const Str name = document_get_str(stage, "stage");
        const Counts counts = counts_of(stage);
        /* dedupe folds many records into one, so only its neighbours vouch for it. */
        if (!str_is(name, "dedupe") && counts.in != counts.out + counts.rejected)
            buf_format(faults, "%.*s read %lld records, but wrote %lld and rejected %lld\n", STR_ARG(name),
                       (long long)counts.in, (long long)counts.out, (long long)counts.rejected);
    }
}

static void check_neighbours(const json_t *stages, Buf *faults) {
    for (size_t i = 1; i < json_array_size(stages); i++) {
        const json_t *writer = json_array_get(stages, i - 1);
        const json_t *reader = json_array_get(stages, i);
        const Str writer_name = document_get_str(writer, "stage");
        const Str reader_name = document_get_str(reader, "stage");
        const int64_t out = counts_of(writer).out;
        const int64_t in = counts_of(reader).in;
        if (out != in)
            buf_format(faults, "%.*s wrote %lld records, but %.*s read %lld\n", STR_ARG(writer_name), (long long)out,
                       STR_ARG(reader_name), (long long)in);
    }
}

static void check_lines(const char *name, const char *noun, int64_t found, int64_t expected, Buf *faults) {
    if (found != expected)
        buf_format(faults, "%s has %lld %s, not %lld\n", name, (long long)found, noun, (long long)expected);
}

bool check_counts(const json_t *manifest, const char *run, Buf *faults) {
    const json_t *stages = json_object_get(manifest, "stages");
    const json_t *forgotten = json_object_get(manifest, "forgotten");
    int64_t records = 0, rejected = 0;
    if (!are_stages(stages) || !sum_member(stages, "rejected", &rejected))
        return false;
    if (!sum_member(json_object_get(manifest, "inputs"), "records", &records))
        return false;
    if (forgotten && !is_count(forgotten))
        return false;

    check_each_stage(stages, faults);
    check_neighbours(stages, faults);
    const int64_t extracted = counts_of(json_array_get(stages, 0)).out;
    if (records != extracted)
        buf_format(faults, "the inputs gave %lld records, but extract wrote %lld\n", (long long)records,
                   (long long)extracted);
    const int64_t emitted = counts_of(json_array_get(stages, json_array_size(stages) - 1)).out;
    const int64_t profiles = count_lines(run, "profiles.ndjson", NO_STR);
    check_lines("profiles.ndjson", "profiles", profiles, emitted - json_integer_value(forgotten), faults);
    const int64_t rejects = count_lines(run, "rejects.ndjson", STR("{\"type\":\"reject\""));
    check_lines("rejects.ndjson", "rejects", rejects, rejected, faults);
    return true;
}

void print_count_faults(const char *const *operands, size_t count) {
    (void)count;
    const char *run = operands[0];
    json_t *manifest = manifest_load(run);
    Buf faults = {0};
    if (!check_counts(manifest, run, &faults))
        die("%s: the counts in its manifest are damaged", run);
    output_write(standard_output(), buf_str(&faults));
    buf_free(&faults);
    document_free(manifest);
}
