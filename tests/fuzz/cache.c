/* Stands in for a stage under command.c. It plants a cache with the right checksums, so that the parsers behind them
 * are reached, and then replays it, refreshes it and scrubs it. The pieces are members for the index, and the files of
 * the four parts. Among the members, $0 to $3 stand for those files' checksums. */
#include "common/base/files.h"
#include "extract/git/history.h"
#include "extract/git/saved_reading.h"
#include "extract/refresh.h"
#include "pieces.h"
#include "state/tasks.h"

#include <sys/stat.h>

int stage_main(int argc, char **argv);
void __wrap_cache_open(Cache *cache, const char *name), __real_cache_open(Cache *cache, const char *name);
void __wrap_forgotten_load(Forgotten *list, const char *state),
    __real_forgotten_load(Forgotten *list, const char *state);

enum { ID_LENGTH = 20 };

static const ExtractSettings SETTINGS = {.state = "state"};
static const Job JOB = {.settings = &SETTINGS, .path = "repository"};
static const char *const FILE_NAMES[PART_COUNT] = {"head", "records", "rejects", "history"};
static Str pieces[MOST_PIECES];
static Buf input, folder, recipe, path, text;
static Forgotten forgotten;

/* A fatal error would leave these behind, until the fuzzer had no memory left. The linker sends their opening here. */
static Cache *open_cache;
static Forgotten *loaded_list;

void __wrap_cache_open(Cache *cache, const char *name) {
    loaded_list = NULL;
    open_cache = cache;
    __real_cache_open(cache, name);
}

void __wrap_forgotten_load(Forgotten *list, const char *state) {
    __real_forgotten_load(list, state);
    loaded_list = list;
}

static void free_after_failure(void) {
    if (open_cache)
        cache_close(open_cache);
    if (loaded_list)
        forgotten_free(loaded_list);
}

static void resume(const Job *job) { refresh_resume(job->refresh, STR("acme/widgets"), NULL); }

/* An empty night gives the recipe without which a cache is not resumed. */
static void prepare(void) {
    (void)mkdir("state", 0777); /* An earlier fuzzer may have left them. */
    (void)mkdir("state/cache", 0777);
    buf_add(&folder, STR("state/cache/"));
    buf_add_cache_key(&folder, JOB.path, NULL);
    refresh_input(JOB, true, resume);
    Cache cache;
    cache_open(&cache, buf_c_string(&folder));
    buf_add(&recipe, buf_str(&cache.index.recipe));
    cache_close(&cache);
    forgotten_start(&forgotten, STR("key"));
    mark_address(&forgotten, STR("mara@quillon.example"));
    mark_name(&forgotten, STR("Mara Quillon"), NO_STR);
}

static unsigned long long checksum_of(size_t part) { return str_hash(pieces[1 + part]); }

static void plant_cache(void) {
    for (size_t part = 0; part < PART_COUNT; part++) {
        buf_clear(&path);
        buf_format(&path, "%s/%s-%016llx%s", folder.data, FILE_NAMES[part], checksum_of(part),
                   part == PART_HISTORY ? "" : ".ndjson.gz");
        file_replace(path.data, pieces[1 + part], false);
    }
    buf_clear(&text);
    buf_format(&text, "{\"recipe\":\"%.*s\",", STR_ARG(buf_str(&recipe)));
    const Str members = str_before(pieces[0], '\n');
    for (size_t i = 0; i < members.length; i++) {
        if (members.data[i] == '$' && i + 1 < members.length && is_one_of(members.data[i + 1], "0123"))
            buf_format(&text, "%016llx", checksum_of((size_t)(members.data[++i] - '0')));
        else
            buf_add_byte(&text, members.data[i]);
    }
    buf_format(&text, "\n%llu\n", (unsigned long long)(str_hash(buf_str(&text)) >> 1));
    file_replace(join_path(&path, folder.data, "index"), buf_str(&text), false);
}

/* The first saved commit is the only tip. As that of a site it is followed without asking git. */
static void list_saved(History *history, Str graph) {
    static GitRepository repository = {.id_length = ID_LENGTH};
    if (graph.length >= ID_LENGTH)
        buf_add_hex(&history->tips.sites, graph.data, ID_LENGTH);
    history_list(history, &(ObjectStore){&repository}, graph);
    VECTOR_EACH(commit, history->commits)
        history_agrees(history, commit, &(Commit){.parent_count = 1});
}

static void read_night(const Job *job) {
    Buf bytes = {0}, graph = {0};
    History history = {0};
    refresh_resume(job->refresh, STR("acme/widgets"), &bytes);
    SavedReading saved = saved_reading_parse(buf_str(&bytes), ID_LENGTH);
    require(saved.missing.length % ID_LENGTH == 0);
    list_saved(&history, saved.graph);
    emit_record(STR("{\"type\":\"activity\"}"));
    refresh_drop_commits(job->refresh, &history.stale);
    history_save(&history, &graph);
    saved.graph = buf_str(&graph);
    buf_clear(&text);
    saved_reading_write(&text, &saved);
    require(str_equal(saved_reading_parse(buf_str(&text), ID_LENGTH).graph, saved.graph));
    refresh_save_history(job->refresh, buf_str(&text), true);
    history_free(&history);
    buf_free(&bytes);
    buf_free(&graph);
}

int stage_main(int argc, char **argv) {
    if (!folder.length)
        prepare();
    on_failure(NULL);
    require(file_read(argv[argc - 1], &input));
    cut_into_pieces(buf_str(&input), pieces);
    plant_cache();
    on_failure(free_after_failure);
    report_divert((Diversion){0}); /* A fatal error leaves it set. */
    replay_cache((const char *const[]){folder.data, "/dev/null"}, 2);
    refresh_input(JOB, true, read_night);
    Cache cache;
    cache_open(&cache, folder.data);
    cache_scrub(&cache, &forgotten);
    cache_commit(&cache);
    cache_close(&cache);
    return 0;
}
