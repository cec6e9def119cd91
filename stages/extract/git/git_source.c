/* The git source: one repo record, then the activities of each commit, read in batches of bounded size. */
#include "extract/git/commit_records.h"
#include "extract/git/head.h"
#include "extract/refresh.h"

enum { CHANGES_PER_BATCH = 250 * 1000, COMMITS_PER_BATCH = 50 * 1000, DAYS_PER_ROUND = 512 };

typedef struct {
    const Job *job;
    ObjectStore store;
    History history;
    RepositoryNames names;
    ChangeBatch batch;
    VECTOR(PendingCommit) pending;
    Arena commit_text;
    size_t unreadable_commits;
} Reading;

/* The commit's text is kept until the batch is written. */
static bool load_commit(Reading *reading, const ObjectId *id, Commit *commit) {
    Object *object = object_store_get(&reading->store, id);
    if (object)
        *commit = commit_parse(str_copy(&reading->commit_text, object_text(object)), &reading->commit_text);
    object_release(object);
    return object != NULL;
}

static bool load_tree_id(Reading *reading, const ObjectId *commit, ObjectId *tree) {
    Object *object = object_store_get(&reading->store, commit);
    Str first_line = str_before(object_text(object), '\n');
    const bool found = str_skip(&first_line, STR("tree ")) && object_id_parse(first_line, tree);
    object_release(object);
    return found;
}

static void write_roots(Buf *record, const Reading *reading) {
    StrSet roots = {0};
    Buf hash = {0};
    VECTOR_EACH(listed, reading->history.commits) {
        if (listed->has_parents || listed->built_site)
            continue;
        buf_clear(&hash);
        buf_add_hex(&hash, listed->id.bytes, reading->store.repository->id_length);
        strset_add(&roots, buf_str(&hash));
    }
    str_list_sort_unique(&roots.strings);
    json_open_array(record, "roots");
    VECTOR_EACH(root, roots.strings)
        json_write_str(record, NULL, *root);
    json_close_array(record);
    strset_free(&roots);
    buf_free(&hash);
}

static void write_repo_record(Reading *reading) {
    const GitRepository *repository = reading->store.repository;
    Buf record = {0}, text = {0};
    json_open_record(&record, "repo");
    json_write_str(&record, "source", STR("git"));
    json_write_str(&record, "repo", buf_str(&reading->names.name));
    json_put_str(&record, "parent", buf_str(&reading->names.parent));
    json_put_flag(&record, "shallow", repository->shallow);
    json_write_int(&record, "commits", (int64_t)reading->history.commits.count);
    write_roots(&record, reading);
    Commit head;
    if (load_commit(reading, &reading->history.head, &head)) {
        buf_clear(&text);
        if (head.committer.dated)
            buf_add_moment(&text, head.committer.when);
        json_put_str(&record, "date", buf_str(&text));
        const ExtractSettings *settings = reading->job->settings;
        const char *fault =
            write_head_facts(&record, &reading->store, &head.tree, &reading->names, !settings->no_mailmap);
        json_put_flag(&record, "incomplete", fault != NULL);
        if (fault && settings->shard <= 1)
            warn("%s: HEAD was read in part: %s", reading->job->path, fault);
    }
    json_put_str(&record, "url", buf_str(&reading->names.url));
    finish_record(&record);
    buf_free(&record);
    buf_free(&text);
}

static void add_commit(Reading *reading, const ListedCommit *listed) {
    const ExtractSettings *settings = reading->job->settings;
    PendingCommit pending = {.listed = listed, .range = NOT_FOUND};
    const Commit *commit = &pending.commit;
    if (!load_commit(reading, &listed->id, &pending.commit)) {
        reading->unreadable_commits++;
        return;
    }
    if (!within_dates(settings, commit->author.when.seconds))
        return;
    /* A merge adds nothing of its own, and the edge of a shallow clone only seems to add the whole tree. */
    const bool is_merge = commit->parent_count > 1;
    const bool is_shallow_edge = commit->parent_count > 0 && !listed->has_parents;
    if (!settings->no_diff && !listed->built_site && !is_merge && !is_shallow_edge) {
        ObjectId old_tree = {{0}};
        pending.incomplete = commit->parent_count && !load_tree_id(reading, &commit->parents[0], &old_tree);
        if (!pending.incomplete)
            pending.range = batch_add_commit(&reading->batch, &old_tree, &commit->tree);
    }
    VECTOR_PUSH(reading->pending, pending);
}

static void write_batch(Reading *reading) {
    CommitWriter writer = {.repo = buf_str(&reading->names.name), .batch = &reading->batch};
    batch_measure(&reading->batch);
    VECTOR_EACH(pending, reading->pending) {
        write_commit_records(&writer, pending);
        reading->history.commits.items[pending->listed - reading->history.commits.items].incomplete = writer.incomplete;
    }
    commit_writer_free(&writer);
    batch_clear(&reading->batch);
    arena_clear(&reading->commit_text);
    reading->pending.count = 0;
}

/* A share is made of spans of time, so that shares agree even if a fetch comes between them, and so that each reads
 * neighbouring versions of a file. */
static bool is_wanted(const ExtractSettings *settings, const ListedCommit *listed) {
    const int64_t day = (int64_t)((uint64_t)listed->time / SECONDS_PER_DAY % DAYS_PER_ROUND);
    return !listed->is_cached && (!settings->shards || day * settings->shards / DAYS_PER_ROUND == settings->shard - 1);
}

static void read_commits(Reading *reading) {
    Refresh *refresh = reading->job->refresh;
    const size_t total = reading->history.commits.count;
    if (refresh)
        refresh_write_to(refresh, PART_HEAD);
    write_repo_record(reading);
    if (refresh)
        refresh_write_to(refresh, PART_RECORDS);
    for (size_t i = 0; i < total; i++) {
        if (!is_wanted(reading->job->settings, &reading->history.commits.items[i]))
            continue;
        show_progress("%.*s: commit %zu of %zu", STR_ARG(buf_str(&reading->names.name)), i + 1, total);
        add_commit(reading, &reading->history.commits.items[i]);
        if (reading->batch.changes.count >= CHANGES_PER_BATCH || reading->pending.count >= COMMITS_PER_BATCH)
            write_batch(reading);
    }
    write_batch(reading);
}

static bool read_history(Reading *reading, Str saved, Buf *error) {
    const History *history = &reading->history;
    const bool listed = history_list(&reading->history, reading->store.repository, saved, error);
    if (history->commits.count)
        read_commits(reading);
    /* The saved graph knows of commits that the repository may have lost. */
    Object *head = object_id_is_set(&history->head) ? object_store_get(&reading->store, &history->head) : NULL;
    const bool is_damaged = reading->unreadable_commits || (object_id_is_set(&history->head) && !head);
    object_release(head);
    if (listed && is_damaged)
        buf_set(error, STR("some of its commits are missing or damaged"));
    return listed && !is_damaged;
}

/* What is saved is a line that counts the missing objects, their ids, and then the graph. */
static void save_history(const Reading *reading, Buf *saved) {
    buf_clear(saved);
    buf_format(saved, "%u\n", strset_count(reading->store.missing));
    VECTOR_EACH(id, reading->store.missing->strings)
        buf_add(saved, *id);
    history_save(&reading->history, saved);
}

/* Takes them off `saved`. Until one of them arrives, an incomplete commit would give the same records again. */
static bool has_missing_object_arrived(ObjectStore *store, Str *saved) {
    const size_t id_length = store->repository->id_length;
    bool arrived = false;
    int64_t count = 0;
    Str line = NO_STR;
    if (str_split(saved, '\n', &line))
        str_to_int(line, &count);
    for (; count > 0 && saved->length >= id_length; count--, *saved = str_from(*saved, id_length)) {
        ObjectId id = {{0}};
        Object *object = NULL;
        memcpy(id.bytes, saved->data, id_length);
        arrived |= object_store_read(store, &id, 0, &object) != OBJECT_MISSING;
        object_release(object);
    }
    return arrived;
}

static bool is_unchanged(Reading *reading) {
    Buf fingerprint = {0};
    const Buf *facts[] = {&reading->history.tips, &reading->history.site_tips, &reading->names.url,
                          &reading->names.parent};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        buf_format(&fingerprint, "%.*s\n", STR_ARG(buf_str(facts[i])));
    const bool may_differ = reading->store.repository->shallow || reading->history.retries;
    const bool unchanged = refresh_is_current(reading->job->refresh, buf_str(&fingerprint), may_differ);
    buf_free(&fingerprint);
    return unchanged;
}

static bool refresh_history(Reading *reading, Buf *error) {
    Refresh *refresh = reading->job->refresh;
    Buf saved = {0};
    StrSet missing = {0};
    reading->store.missing = &missing;
    refresh_resume(refresh, buf_str(&reading->names.name), &saved);
    Str graph = buf_str(&saved);
    reading->history.retries = has_missing_object_arrived(&reading->store, &graph);
    const bool unchanged = is_unchanged(reading), whole = unchanged || read_history(reading, graph, error);
    if (whole && !unchanged) {
        refresh_drop_commits(refresh, &reading->history.stale);
        save_history(reading, &saved);
        refresh_save_history(refresh, buf_str(&saved), !reading->store.repository->shallow);
    }
    reading->store.missing = NULL;
    strset_free(&missing);
    buf_free(&saved);
    return whole;
}

static bool read_open_repository(const Job *job, const GitRepository *repository, Buf *error) {
    Reading reading = {
        .job = job, .store = object_store_open(repository), .names = name_repository(repository, job->path, job->name)};
    reading.batch.store = &reading.store;
    const bool whole = history_find_tips(&reading.history, repository, job->settings->default_branch, error) &&
                       (job->refresh ? refresh_history(&reading, error) : read_history(&reading, NO_STR, error));
    batch_free(&reading.batch);
    VECTOR_FREE(reading.pending);
    arena_free(&reading.commit_text);
    repository_names_free(&reading.names);
    history_free(&reading.history);
    object_store_close(&reading.store);
    return whole;
}

static void read_repository(const Job *job) {
    GitRepository repository;
    Buf error = {0};
    if (git_open(&repository, job->path, &error) && read_open_repository(job, &repository, &error)) {
        report_whole_input();
    } else {
        Str cause = buf_str(&error);
        str_skip(&cause, STR("fatal: "));
        report_failed_input((Place){job->path, 0}, "cannot read the git repository: %.*s", STR_ARG(cause));
    }
    git_close(&repository);
    buf_free(&error);
}

const Source GIT_SOURCE = {
    .name = "git", .recognise_folder = is_git_repository, .read_folder = read_repository, .is_incremental = true};
