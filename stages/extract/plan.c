#include "extract/plan.h"

#include "common/base/files.h"
#include "extract/git/git.h"
#include "extract/refresh.h"

#include <sys/stat.h>

/* Sizes are in bytes of a plain file that takes as long to read. A pack's index tells its number of objects. */
enum { WORK_PER_INDEX_BYTE = 16, WORK_OF_STARTING = 1 << 20, SMALLEST_SHARE = 4 << 20, LARGEST_PERCENT_OF_SHARE = 110 };

static Str key_of(Plan *plan, const char *path, const char *name) {
    Buf key = {0};
    buf_add_cache_key(&key, path, name);
    const Str copy = str_copy(&plan->arena, buf_str(&key));
    buf_free(&key);
    return copy;
}

/* Each line of the origins is the key of a path, and that of an input which was found through it. The path is a folder
 * or a list, or else the input itself: a repository, which this prefix marks. */
#define REPOSITORY_PREFIX "="

void plan_start(Plan *plan) {
    Buf path = {0};
    if (plan->settings->state)
        file_read(join_path(&path, plan->settings->state, "current/origins"), &plan->earlier_origins);
    for (Str rest = buf_str(&plan->earlier_origins), line; str_split(&rest, '\n', &line);)
        if (str_skip(&line, STR(REPOSITORY_PREFIX)))
            strset_add(&plan->earlier_repositories, str_before(line, ' '));
    buf_free(&path);
}

bool plan_was_repository(Plan *plan, const char *path) {
    return strset_has(&plan->earlier_repositories, key_of(plan, path, NULL));
}

void plan_enter(Plan *plan, const char *path) { VECTOR_PUSH(plan->within, key_of(plan, path, NULL)); }

void plan_leave(Plan *plan) { plan->within.count--; }

void plan_note_unreadable(Plan *plan, const char *path) {
    if (strset_add_new(&plan->unreadable, key_of(plan, path, NULL)))
        VECTOR_PUSH(plan->unreadable_paths, str_copy(&plan->arena, str_of(path)));
}

static int64_t file_size(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode) ? status.st_size : 0;
}

static void add_size(void *context, const char *path, Str name) {
    PlannedJob *job = context;
    job->size +=
        !job->is_repository ? file_size(path) : str_ends(name, STR(".idx")) * file_size(path) * WORK_PER_INDEX_BYTE;
}

static void estimate_size(PlannedJob *job) {
    Buf folder = {0};
    job->size = WORK_OF_STARTING + file_size(job->path.data);
    if (!job->is_repository)
        folder_each(job->path.data, add_size, job);
    else if (!folder_each(join_path(&folder, job->path.data, ".git/objects/pack"), add_size, job))
        folder_each(join_path(&folder, job->path.data, "objects/pack"), add_size, job);
    buf_free(&folder);
}

static void add_origin(Plan *plan, const char *prefix, Str origin, Str key) {
    Buf line = {0};
    buf_format(&line, "%s%.*s %.*s", prefix, STR_ARG(origin), STR_ARG(key));
    strset_add(&plan->origins, buf_str(&line));
    buf_free(&line);
}

void plan_add(Plan *plan, const char *path, const char *name) {
    PlannedJob job = {str_copy(&plan->arena, str_of(path)), str_copy(&plan->arena, str_of(name)),
                      key_of(plan, path, name), .is_repository = is_git_repository(path)};
    VECTOR_EACH(origin, plan->within)
        add_origin(plan, "", *origin, job.key);
    if (job.is_repository || plan_was_repository(plan, path))
        add_origin(plan, REPOSITORY_PREFIX, key_of(plan, path, NULL), job.key);
    if (!strset_add_new(&plan->keys, job.key))
        return;
    estimate_size(&job);
    VECTOR_PUSH(plan->jobs, job);
}

static void keep_inputs_out_of_reach(Plan *plan) {
    const Str earlier = buf_str(&plan->earlier_origins);
    StrSet kept = {0};
    for (Str rest = earlier, key, origin; str_split(&rest, '\n', &key) && str_split(&key, ' ', &origin);) {
        str_skip(&origin, STR(REPOSITORY_PREFIX));
        const uint32_t which = strset_find(&plan->unreadable, origin);
        if (which == NO_ID || !strset_add_new(&plan->keys, key))
            continue;
        strset_add(&kept, key);
        VECTOR_PUSH(plan->jobs, (PlannedJob){plan->unreadable_paths.items[which], NO_STR, str_copy(&plan->arena, key),
                                             WORK_OF_STARTING, .is_out_of_reach = true});
    }
    for (Str rest = earlier, line; str_split(&rest, '\n', &line);)
        if (strset_has(&kept, str_after_last(line, ' ')))
            strset_add(&plan->origins, line);
    strset_free(&kept);
}

static int by_path(const void *a, const void *b) {
    const PlannedJob *left = a, *right = b;
    int order = str_compare(left->path, right->path);
    if (!order)
        order = str_compare(left->name, right->name);
    return order ? order : str_compare(left->key, right->key);
}

static int by_size(const void *a, const void *b) {
    const PlannedJob *left = a, *right = b;
    return left->size != right->size ? COMPARE(right->size, left->size) : COMPARE(left->number, right->number);
}

/* A cache is written by one job, and after the first night that has little to read. */
static int64_t count_shards(const Plan *plan, const PlannedJob *job, int64_t total) {
    if (!job->is_repository || plan->settings->state)
        return 1;
    const int64_t share = MAX(SMALLEST_SHARE, total / plan->cores / 100 * LARGEST_PERCENT_OF_SHARE);
    return MIN(plan->cores, (job->size + share - 1) / share);
}

static void print_job(const PlannedJob *job, int64_t shards) {
    Buf text = {0};
    for (int64_t shard = 1; shard <= shards; shard++) {
        buf_format(&text, "%lld%c%s%c%s%c%s%c", (long long)job->number, 0, job->key.data, 0, job->path.data, 0,
                   job->name.data, 0);
        if (job->is_out_of_reach)
            buf_add(&text, STR("kept"));
        else
            buf_format(&text, "%lld/%lld", (long long)shard, (long long)shards);
        buf_format(&text, "%c%lld%c", 0, (long long)(job->size / shards), 0);
    }
    output_write(standard_output(), buf_str(&text));
    count_in();
    count_out(1);
    buf_free(&text);
}

static void write_origins(const Plan *plan) {
    Output *output = output_open(plan->origins_path);
    VECTOR_EACH(line, plan->origins.strings)
        output_line(output, *line);
    output_close(output);
}

void plan_finish(Plan *plan) {
    keep_inputs_out_of_reach(plan);
    if (plan->origins_path)
        write_origins(plan);
    int64_t total = 0, number = 0;
    VECTOR_SORT(plan->jobs, by_path);
    VECTOR_EACH(job, plan->jobs) {
        job->number = ++number;
        total += job->size;
    }
    VECTOR_SORT(plan->jobs, by_size);
    VECTOR_EACH(job, plan->jobs)
        print_job(job, count_shards(plan, job, total));
    VECTOR_FREE(plan->jobs);
    VECTOR_FREE(plan->unreadable_paths);
    VECTOR_FREE(plan->within);
    strset_free(&plan->keys);
    strset_free(&plan->unreadable);
    strset_free(&plan->origins);
    strset_free(&plan->earlier_repositories);
    buf_free(&plan->earlier_origins);
    arena_free(&plan->arena);
}
