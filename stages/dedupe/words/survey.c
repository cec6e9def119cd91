#include "dedupe/words/survey.h"

#include "common/base/date.h"
#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "common/vocab/topic_key.h"
#include "dedupe/words/change_words.h"

/* A word is common in one commit of 200, and five at least. A change may land again within 90 days of its revert. */
enum { COMMON_ONE_IN = 200, LEAST_COMMON_COUNT = 5, MOST_COMMON_WORDS = 400, DAYS_TO_LAND_AGAIN = 90 };

static void add_word(Buf *line, Str word) {
    buf_add_topic_key(line, word);
    buf_add_byte(line, ' ');
}

/* A line is the keys of the commit's words, a tab, and JSON for the few commits that may have begun something. */
void survey_add(Survey *survey, uint32_t entry, const Json *commit) {
    const Json *work = json_get(commit, "work");
    Buf *line = &survey->line;
    buf_clear(line);
    for (Str phrases = json_get_str(work, "phrases"), run; str_split(&phrases, ',', &run);)
        for (Str word; str_split(&run, ' ', &word);)
            add_word(line, word);
    PathShares paths = path_shares_of(work);
    for (PathShare path; path_shares_next(&paths, &path);)
        for (Str name; is_main_path(path) && next_path_name(&path.path, &name, &survey->key);)
            add_word(line, name);
    buf_add_byte(line, '\t');
    const bool is_root = json_get_int(commit, "depth") == 1 && !json_get_flag(commit, "built_site");
    if (is_root || json_get(work, "started")) {
        json_open_object(line, NULL);
        json_put_flag(line, "root", is_root);
        json_put_value(line, "date", json_get(commit, "date"));
        json_put_value(line, "author", json_path(commit, "actor.name"));
        json_put_value(line, "started", json_get(work, "started"));
        json_close_object(line);
    }
    buf_clear(&survey->key);
    buf_add_int(&survey->key, entry);
    buf_add_byte(&survey->key, ' ');
    buf_add_key_part(&survey->key, json_get_str(commit, "commit"));
    sorter_add(&survey->sorter, buf_str(&survey->key), buf_str(line));
}

/* A commit's claim to have begun a path. */
typedef struct {
    Str path, old_path, commit, author;
    int64_t time;
} Claim;

typedef struct {
    int64_t commits, commits_with_words;
    Tally words;
    VECTOR(int64_t) last_commit_of_word;
    VECTOR(Claim) claims;
    Claim first; /* the earliest root */
    JsonParser parser;
    Arena arena;
} Surveyed;

static void count_words(Surveyed *repo, Str words) {
    repo->commits_with_words += words.length > 0;
    for (Str word; str_split(&words, ' ', &word);) {
        const uint32_t known = strset_find(&repo->words.names, word);
        const bool is_known = known < repo->last_commit_of_word.count;
        if (!word.length || (is_known && repo->last_commit_of_word.items[known] == repo->commits))
            continue;
        tally_add(&repo->words, word, 1);
        if (is_known)
            repo->last_commit_of_word.items[known] = repo->commits;
        else
            VECTOR_PUSH(repo->last_commit_of_word, repo->commits);
    }
}

static void add_claims(Surveyed *repo, Str commit, const Json *json) {
    Moment moment = {0};
    moment_parse(json_get_str(json, "date"), &moment);
    Claim claim = {.commit = str_copy(&repo->arena, commit),
                   .author = str_copy(&repo->arena, json_get_str(json, "author")),
                   .time = moment.seconds};
    if (json_get_flag(json, "root") && (!repo->first.commit.length || claim.time < repo->first.time))
        repo->first = claim;
    JSON_EACH(part, json_get(json, "started")) {
        claim.path = str_copy(&repo->arena, json_get_str(part, "path"));
        claim.old_path = str_copy(&repo->arena, json_get_str(part, "old_path"));
        VECTOR_PUSH(repo->claims, claim);
    }
}

/* Within a path, those that made it under its present name come first. */
static int by_path_then_time(const void *a, const void *b) {
    const Claim *left = a, *right = b;
    int order = str_compare(left->path, right->path);
    if (!order)
        order = COMPARE(left->old_path.length > 0, right->old_path.length > 0);
    if (!order)
        order = COMPARE(left->time, right->time);
    return order ? order : str_compare(left->commit, right->commit);
}

/* If another person made the path anew much later, or under another old name, it cannot be told whose start lasted. */
static bool is_put_in_doubt(const Claim *first, const Claim *other) {
    if (str_equal(first->author, other->author))
        return false;
    const int64_t later = other->time - first->time;
    if (!first->old_path.length && other->old_path.length)
        return later < 0;
    return !str_equal(first->old_path, other->old_path) || later > (int64_t)DAYS_TO_LAND_AGAIN * SECONDS_PER_DAY;
}

static void write_disputes(Buf *out, Surveyed *repo) {
    VECTOR_SORT(repo->claims, by_path_then_time);
    const Claim *claims = repo->claims.items;
    const size_t mark = json_open_array(out, "disputed");
    for (size_t start = 0, end = 0; start < repo->claims.count; start = end) {
        bool is_sure = true;
        for (; end < repo->claims.count && str_equal(claims[end].path, claims[start].path); end++)
            is_sure &= !is_put_in_doubt(&claims[start], &claims[end]);
        if (end - start == 1)
            continue;
        json_open_object(out, NULL);
        json_write_str(out, "path", claims[start].path);
        json_put_str(out, "commit", is_sure ? claims[start].commit : NO_STR);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

static void write_survey(Buf *out, Surveyed *repo) {
    const int64_t least = MAX(LEAST_COMMON_COUNT, repo->commits_with_words / COMMON_ONE_IN);
    tally_rank(&repo->words);
    size_t common = 0;
    while (common < MIN(repo->words.entries.count, (size_t)MOST_COMMON_WORDS) &&
           repo->words.entries.items[common].amount >= least)
        common++;
    buf_clear(out);
    json_open_object(out, NULL);
    json_write_int(out, "commits", repo->commits);
    json_write_int(out, "commits_with_words", repo->commits_with_words);
    json_put_str(out, "first_commit", repo->first.commit);
    tally_write(out, "common_words", &repo->words, common);
    write_disputes(out, repo);
    json_close_object(out);
}

static void end_repo(Surveyed *repo, Str entry, Buf *out, SurveyHandler handle, void *context) {
    int64_t number = 0;
    if (!repo->commits || !str_to_int(entry, &number))
        return;
    write_survey(out, repo);
    handle(context, (uint32_t)number, repo->commits, buf_str(out));
    tally_clear(&repo->words);
    arena_clear(&repo->arena);
    repo->commits = repo->commits_with_words = 0;
    repo->claims.count = repo->last_commit_of_word.count = 0;
    repo->first = (Claim){0};
}

void survey_finish(Survey *survey, SurveyHandler handle, void *context) {
    Surveyed repo = {0};
    Buf *previous = &survey->key;
    buf_clear(previous);
    for (Str key, line; sorter_next(&survey->sorter, &key, &line);) {
        /* A repository may have been given twice. */
        if (str_equal(key, buf_str(previous)))
            continue;
        const Str entry = str_before(key, ' '), words = str_before(line, '\t');
        if (!str_equal(entry, str_before(buf_str(previous), ' ')))
            end_repo(&repo, str_before(buf_str(previous), ' '), &survey->line, handle, context);
        buf_set(previous, key);
        repo.commits++;
        count_words(&repo, words);
        if (line.length > words.length + 1)
            add_claims(&repo, str_trim(str_from(key, entry.length)),
                       json_parse_own(&repo.parser, str_from(line, words.length + 1)));
    }
    end_repo(&repo, str_before(buf_str(previous), ' '), &survey->line, handle, context);
    tally_free(&repo.words);
    VECTOR_FREE(repo.last_commit_of_word);
    VECTOR_FREE(repo.claims);
    json_parser_free(&repo.parser);
    arena_free(&repo.arena);
    sorter_free(&survey->sorter);
    buf_free(&survey->key);
    buf_free(&survey->line);
}
