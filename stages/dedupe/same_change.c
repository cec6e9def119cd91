#include "dedupe/same_change.h"

#include "common/base/date.h"

/* A licence or a template is in thousands of repositories. */
enum { MOST_RIVALS = 8 };

static int64_t time_of(const Json *activity) {
    Moment moment;
    return moment_parse(json_get_str(activity, "date"), &moment) ? moment.seconds : INT64_MAX;
}

/* The one that earns something, then the one that went through a pull request, then the earliest. */
static bool is_more_original(const Json *a, const Json *b) {
    for (const char *const *key = KEYS("work", "pull"); *key; key++)
        if (!json_get(a, *key) != !json_get(b, *key))
            return json_get(a, *key) != NULL;
    return time_of(a) < time_of(b);
}

static int best_backed_first(const void *a, const void *b) {
    const Json *left = *(const Json *const *)a, *right = *(const Json *const *)b;
    const int order = COMPARE(backing_read(right), backing_read(left));
    return order ? order : str_compare(json_get_str(left, "repo"), json_get_str(right, "repo"));
}

void same_change_find(SameChange *change, const Group *group) {
    strset_clear(&change->repos);
    change->originals.count = change->rivals.count = 0;
    VECTOR_EACH(copy, group->copies) {
        if (copy->kind != ACTIVITY_AUTHOR)
            continue;
        const uint32_t repo = strset_add(&change->repos, json_get_str(copy->json, "repo"));
        if (repo == change->originals.count)
            VECTOR_PUSH(change->originals, copy->json);
        else if (is_more_original(copy->json, change->originals.items[repo]))
            change->originals.items[repo] = copy->json;
    }
    VECTOR_EACH(original, change->originals)
        if (json_get(*original, "work") && !json_get_flag(*original, "forgotten"))
            VECTOR_PUSH(change->rivals, *original);
    VECTOR_SORT(change->rivals, best_backed_first);
    change->rivals.count = MIN(change->rivals.count, (size_t)MOST_RIVALS);
}

static void write_copy(Buf *out, const Json *commit) {
    const Json *work = json_get(commit, "work");
    json_open_object(out, NULL);
    for (const char *const *key = KEYS("repo", "project", "also_in", "backing", "depth", "date", "actor", "committer");
         *key; key++)
        json_put_value(out, *key, json_get(commit, *key));
    json_put_int(out, "points", json_get_int(work, "points"));
    json_put_int(out, "skill_points", skill_points_of(work));
    json_close_object(out);
}

void same_change_write(Buf *out, const SameChange *change, const Json *activity) {
    const uint32_t repo = strset_find(&change->repos, json_get_str(activity, "repo"));
    if (repo == NO_ID || json_get(activity, "repeat") || json_get(activity, "copies"))
        return;
    const Json *original = change->originals.items[repo];
    if (!str_equal(json_get_str(original, "commit"), json_get_str(activity, "commit"))) {
        json_write_bool(out, "repeat", true);
        return;
    }
    if (change->rivals.count < 2 || !json_get(original, "work"))
        return;
    json_open_array(out, "copies");
    write_copy(out, original);
    VECTOR_EACH(rival, change->rivals)
        if (*rival != original)
            write_copy(out, *rival);
    json_close_array(out);
}

void same_change_free(SameChange *change) {
    strset_free(&change->repos);
    VECTOR_FREE(change->originals);
    VECTOR_FREE(change->rivals);
}
