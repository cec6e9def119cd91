/* From what each job left in the folder of parts to one line an input. It holds one input at a time. */
#include "common/base/files.h"
#include "common/base/strset.h"
#include "common/record/report.h"
#include "state/counts.h"
#include "state/document_lines.h"
#include "state/tasks.h"

#include <errno.h>
#include <jansson.h>
#include <unistd.h>

/* The fields of a job's result, as read-input.sh writes them. */
enum { NUMBER, SHARE, KEY, PATH, NAME, OUTCOME, FIELD_COUNT };

typedef struct {
    Buf fields[FIELD_COUNT];
} JobResult;

/* Of one job, or of all the shares of an input. */
typedef struct {
    Str state;
    Counts extract, normalize;
    bool has_cache;
    int64_t records_read; /* tonight, rather than from the cache */
} Totals;

static Str field(const JobResult *job, int which) { return buf_str(&job->fields[which]); }

/* False if the input ends before the field's NUL. */
static bool read_field(Input *input, Buf *value) {
    buf_clear(value);
    for (Str bytes; (bytes = input_peek(input, 1)).length;) {
        const Str piece = str_before(bytes, '\0');
        const bool is_last = piece.length < bytes.length;
        buf_add(value, piece);
        input_skip(input, is_last ? piece.length + 1 : piece.length);
        if (is_last)
            return true;
    }
    return false;
}

static bool read_result(Input *input, JobResult *job) {
    if (!input_peek(input, 1).length)
        return false;
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!read_field(input, &job->fields[i]))
            die("a job's result is cut off");
    return true;
}

/* NULL if the job did not run that step, or gave it up. */
static json_t *load_stats(const char *parts, const JobResult *job, const char *step) {
    Buf path = {0};
    buf_format(&path, "%s/%.*s.%.*s.%s.stats", parts, STR_ARG(field(job, NUMBER)), STR_ARG(field(job, SHARE)), step);
    const bool is_absent = access(path.data, F_OK) && errno == ENOENT;
    json_t *stats = is_absent ? NULL : document_load(path.data);
    buf_free(&path);
    return stats;
}

static Str state_of(Str outcome, const json_t *cache) {
    if (str_is(outcome, "read"))
        return STR("read");
    if (document_get_int(cache, "cached"))
        return STR("kept");
    const bool has_some_cached = document_get_int(cache, "cached_in_part") && document_get_int(cache, "out") > 0;
    return has_some_cached || str_is(outcome, "partial") ? STR("partial") : STR("failed");
}

static Totals count_job(const char *parts, const JobResult *job, StrSet *notices) {
    json_t *extract = load_stats(parts, job, "extract");
    json_t *cache = load_stats(parts, job, "cache");
    json_t *normalize = load_stats(parts, job, "normalize");
    Totals totals = {state_of(field(job, OUTCOME), cache), counts_of(extract), counts_of(normalize)};
    const json_t *said = json_object_get(extract, "notices");
    for (size_t i = 0; i < json_array_size(said); i++)
        strset_add(notices, document_str(json_array_get(said, i)));
    /* With a state, extract counts only what it read tonight, and the cache all that was passed on. */
    if (cache) {
        totals.has_cache = true;
        totals.records_read = totals.extract.out;
        totals.extract.out = document_get_int(cache, "out");
        totals.extract.rejected = document_get_int(cache, "cached_rejects");
    }
    /* A further share of a repository repeats the repository's own record, which is not passed on. */
    const bool is_first_share = str_is(field(job, SHARE), "1") || str_is(field(job, SHARE), "kept");
    if (!is_first_share && totals.extract.out > 0) {
        totals.extract.out--;
        totals.normalize.in--;
        totals.normalize.out--;
    }
    totals.extract.in = totals.extract.out + totals.extract.rejected;
    document_free(extract);
    document_free(cache);
    document_free(normalize);
    return totals;
}

static void add_share(Totals *input, Totals share) {
    if (!str_equal(input->state, share.state))
        input->state = STR("partial");
    counts_add(&input->extract, share.extract);
    counts_add(&input->normalize, share.normalize);
}

/* The shell looks for `state` at the start of the line, and for `key`. */
static void print_input(const JobResult *job, const Totals *totals, const StrSet *notices) {
    json_t *input = document_object();
    document_set_str(input, "state", totals->state);
    document_set_str(input, "key", field(job, KEY));
    document_set_str(input, "path", field(job, PATH));
    if (field(job, NAME).length)
        document_set_str(input, "name", field(job, NAME));
    if (totals->has_cache)
        document_set_int(input, "records_read", totals->records_read);
    if (strset_count(notices))
        document_set(input, "notices", document_array());
    VECTOR_EACH(notice, notices->strings)
        document_append(json_object_get(input, "notices"), document_string(*notice));
    document_set(input, "extract", describe_counts("extract", totals->extract));
    document_set(input, "normalize", describe_counts("normalize", totals->normalize));
    document_write(standard_output(), input, LAYOUT_ONE_LINE);
    document_free(input);
}

/* A folder or a list that could not be read gave no job. */
static void print_unplanned_input(void *context, json_t *failure) {
    (void)context;
    json_t *input = document_object();
    document_set_str(input, "state", STR("failed"));
    document_set_str(input, "path", document_get_str(failure, "source"));
    document_write(standard_output(), input, LAYOUT_ONE_LINE);
    document_free(input);
}

static void print_planned_inputs(const char *parts, Input *results) {
    JobResult first = {0}, next = {0};
    bool has_next = read_result(results, &next);
    while (has_next) {
        for (int i = 0; i < FIELD_COUNT; i++)
            buf_set(&first.fields[i], field(&next, i));
        StrSet notices = {0};
        Totals totals = count_job(parts, &first, &notices);
        while ((has_next = read_result(results, &next)) && str_equal(field(&next, NUMBER), field(&first, NUMBER)))
            add_share(&totals, count_job(parts, &next, &notices));
        print_input(&first, &totals, &notices);
        strset_free(&notices);
    }
    for (int i = 0; i < FIELD_COUNT; i++) {
        buf_free(&first.fields[i]);
        buf_free(&next.fields[i]);
    }
}

void sum_inputs(const char *const *operands, size_t count) {
    (void)count;
    const char *parts = operands[0];
    Input *results = input_raw(STDIN_FILENO, "stdin");
    print_planned_inputs(parts, results);
    if (input_error(results))
        die("stdin: %s", input_error(results));
    input_close(results);
    Buf path = {0};
    each_document_line(join_path(&path, parts, "plan.rejects"), print_unplanned_input, NULL);
    buf_free(&path);
}
