#include "dedupe/repos.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "common/record/catalogue.h"

/* The surer signs take the higher bits. */
static int64_t authority_of(const Json *repo) {
    const bool is_fork = json_get_flag(repo, "fork") || json_get(repo, "parent");
    const bool has_owner = str_find_byte(json_get_str(repo, "repo"), '/') != NOT_FOUND;
    const int64_t signs =
        !is_fork * 8 + json_get_flag(repo, "is_parent") * 4 + json_get_flag(repo, "self_named") * 2 + has_owner;
    const int64_t largest = (1 << 28) - 1;
    return signs << 56 | MIN(bounded_amount(json_get_int(repo, "stars")), largest) << 28 |
           MIN(bounded_amount(json_get_int(repo, "commits")), largest);
}

static void add_key(Repos *repos, Str key, bool is_own_name) {
    buf_clear(&repos->text);
    buf_add_lower(&repos->text, key);
    const uint32_t id = strset_add(&repos->keys, buf_str(&repos->text));
    const bool is_new = id == repos->places.count;
    VECTOR_COVER(repos->places, id);
    if (is_new || is_own_name)
        repos->places.items[id] = (uint32_t)repos->repos.count;
}

void repos_add(Repos *repos, const Json *settled) {
    add_key(repos, json_get_str(settled, "repo"), true);
    JSON_EACH(key, json_get(settled, "known_as"))
        add_key(repos, json_str(key), false);
    buf_clear(&repos->text);
    for (const char *const *key = keys_with_rule("repo", "repeated", NULL); *key; key++)
        json_put_value(&repos->text, *key, json_get(settled, *key));
    VECTOR_PUSH(repos->repos, (Repo){str_copy(&repos->arena, json_get_str(settled, "repo")),
                                     str_copy(&repos->arena, json_get_str(settled, "project")),
                                     str_copy(&repos->arena, buf_str(&repos->text)), authority_of(settled)});
}

Repo repos_find(Repos *repos, Str name, int64_t id) {
    buf_set(&repos->text, id ? STR("#") : NO_STR);
    if (id)
        buf_add_int(&repos->text, id);
    else
        buf_add_lower(&repos->text, name);
    const uint32_t key = strset_find(&repos->keys, buf_str(&repos->text));
    return key == NO_ID ? (Repo){name, name, NO_STR, 0} : repos->repos.items[repos->places.items[key]];
}

void repos_free(Repos *repos) {
    strset_free(&repos->keys);
    VECTOR_FREE(repos->places);
    VECTOR_FREE(repos->repos);
    arena_free(&repos->arena);
    buf_free(&repos->text);
}
