#include "dedupe/repo_claims.h"

#include "common/base/json_writer.h"
#include "common/base/strset.h"
#include "common/record/catalogue.h"
#include "dedupe/union_find.h"

/* Of two, the one with the higher standing is kept, and then the greater text. */
typedef struct {
    Str text;
    int64_t standing;
} Fact;

typedef struct {
    Fact name;
    int64_t id, id_standing;
    Fact *facts; /* as JSON; NULL until a repo record comes */
    bool has_history, has_whole_history;
} Entry;

typedef struct {
    uint32_t root, entry;
} RootUse;

struct RepoClaims {
    const char *const *fact_names; /* an entry has its facts in this order */
    size_t fact_count, parent_fact;
    StrSet keys; /* "#id", or a name in lower case */
    VECTOR(Entry) entries;
    StrSet roots;
    VECTOR(RootUse) root_uses;
    Arena arena;
    Buf key;
};

typedef struct {
    Str name; /* in lower case */
    uint32_t entry;
} Member;

typedef VECTOR(Member) Members;

RepoClaims *repo_claims_new(void) {
    RepoClaims *claims = allocate_zeroed(1, sizeof *claims);
    claims->fact_names = keys_with_rule("repo", "settled", NULL);
    for (; claims->fact_names[claims->fact_count]; claims->fact_count++)
        if (!strcmp(claims->fact_names[claims->fact_count], "parent"))
            claims->parent_fact = claims->fact_count;
    return claims;
}

static Str key_for(RepoClaims *claims, Str name, int64_t id) {
    buf_set(&claims->key, id ? STR("#") : NO_STR);
    if (id)
        buf_add_int(&claims->key, id);
    else
        buf_add_lower(&claims->key, name);
    return buf_str(&claims->key);
}

static uint32_t entry_for(RepoClaims *claims, Str name, int64_t id) {
    const uint32_t index = strset_add(&claims->keys, key_for(claims, name, id));
    VECTOR_COVER(claims->entries, index);
    return index;
}

static void offer(RepoClaims *claims, Fact *kept, Fact offered) {
    if (!offered.text.length)
        return;
    if (kept->text.length && (offered.standing < kept->standing ||
                              (offered.standing == kept->standing && str_compare(offered.text, kept->text) <= 0)))
        return;
    *kept = (Fact){str_equal(offered.text, kept->text) ? kept->text : str_copy(&claims->arena, offered.text),
                   offered.standing};
}

static uint32_t note_name(RepoClaims *claims, Str name, int64_t id, int64_t time) {
    uint32_t index = entry_for(claims, name, 0);
    Entry *entry = &claims->entries.items[index];
    offer(claims, &entry->name, (Fact){name, time});
    if (!id)
        return index;
    if (!entry->id || time > entry->id_standing || (time == entry->id_standing && id > entry->id)) {
        entry->id = id;
        entry->id_standing = time;
    }
    index = entry_for(claims, name, id);
    claims->entries.items[index].id = id;
    offer(claims, &claims->entries.items[index].name, (Fact){name, time});
    return index;
}

static void offer_fact(RepoClaims *claims, Entry *entry, size_t which, Fact fact) {
    if (!entry->facts)
        entry->facts = arena_allocate(&claims->arena, claims->fact_count, sizeof *entry->facts);
    offer(claims, &entry->facts[which], fact);
}

void repo_claims_take(RepoClaims *claims, const Record *record) {
    const Json *json = record->json;
    const Str name = json_get_str(json, "repo");
    if (!name.length)
        return;
    Moment moment = {0};
    moment_parse(json_get_str(json, "date"), &moment);
    const uint32_t index = note_name(claims, name, json_get_int(json, "repo_id"), moment.seconds);
    if (record->type != RECORD_REPO)
        return;
    Entry *entry = &claims->entries.items[index];
    const bool from_git = str_is(json_get_str(json, "source"), "git");
    /* The forge's own description beats one read out of a README, however old it is. */
    const int64_t standing = moment.seconds + (from_git ? 0 : (int64_t)1 << 40);
    for (size_t i = 0; i < claims->fact_count; i++)
        offer_fact(claims, entry, i, (Fact){json_source(json_get(json, claims->fact_names[i])), standing});
    entry->has_history |= from_git;
    entry->has_whole_history |= from_git && !json_get_flag(json, "shallow");
    JSON_EACH(root, json_get(json, "roots"))
        VECTOR_PUSH(claims->root_uses, (RootUse){strset_add(&claims->roots, json_str(root)), index});
}

/* The latest name of the repository that last had this entry's name or id. */
static Str present_name(RepoClaims *claims, const Entry *entry) {
    return entry->id ? claims->entries.items[strset_find(&claims->keys, key_for(claims, NO_STR, entry->id))].name.text
                     : entry->name.text;
}

static int by_name_then_key(const void *a, const void *b, void *keys) {
    const Member *left = a, *right = b;
    const int order = str_compare(left->name, right->name);
    return order ? order : str_compare(strset_at(keys, left->entry), strset_at(keys, right->entry));
}

static Members sort_by_present_name(RepoClaims *claims) {
    Members members = {0};
    for (uint32_t i = 0; i < claims->entries.count; i++) {
        const Str name = present_name(claims, &claims->entries.items[i]);
        VECTOR_PUSH(members,
                    (Member){strset_at(&claims->keys, strset_find(&claims->keys, key_for(claims, name, 0))), i});
    }
    if (members.count)
        qsort_r(members.items, members.count, sizeof *members.items, by_name_then_key, &claims->keys);
    return members;
}

/* Sets of places in `members`, so that a project's root is its first name. */
static uint32_t *find_projects(RepoClaims *claims, const Members *members, bool *is_parent) {
    uint32_t *projects = sets_new(members->count), *place_of = allocate_zeroed(members->count, sizeof *place_of);
    for (uint32_t i = 0; i < members->count; i++) {
        const bool continues = i && str_equal(members->items[i].name, members->items[i - 1].name);
        place_of[members->items[i].entry] = continues ? place_of[members->items[i - 1].entry] : i;
    }
    uint32_t *first_with_root = allocate_zeroed(strset_count(&claims->roots), sizeof *first_with_root);
    VECTOR_EACH(use, claims->root_uses) {
        if (!first_with_root[use->root])
            first_with_root[use->root] = place_of[use->entry] + 1;
        sets_join(projects, first_with_root[use->root] - 1, place_of[use->entry]);
    }
    for (uint32_t i = 0; i < claims->entries.count; i++) {
        Str parent = claims->entries.items[i].facts ? claims->entries.items[i].facts[claims->parent_fact].text : NO_STR;
        const uint32_t found = str_skip(&parent, STR("\"")) && str_drop(&parent, STR("\""))
                                   ? strset_find(&claims->keys, key_for(claims, parent, 0))
                                   : NO_ID;
        if (found == NO_ID || place_of[found] == place_of[i])
            continue;
        sets_join(projects, place_of[found], place_of[i]);
        is_parent[place_of[found]] = true;
    }
    free(first_with_root);
    free(place_of);
    return projects;
}

static void write_settled(RepoClaims *claims, Buf *out, const Member *members, size_t count) {
    Fact *facts = allocate_zeroed(claims->fact_count, sizeof *facts);
    Entry merged = {.facts = facts};
    const size_t mark = json_open_array(out, "known_as");
    for (size_t i = 0; i < count; i++) {
        const Entry *entry = &claims->entries.items[members[i].entry];
        const Str key = strset_at(&claims->keys, members[i].entry);
        if (str_equal(key, members[i].name) || str_starts(key, STR("#")))
            offer(claims, &merged.name, entry->name);
        if (!str_equal(key, members[i].name))
            json_write_str(out, NULL, key);
        for (size_t which = 0; entry->facts && which < claims->fact_count; which++)
            offer_fact(claims, &merged, which, entry->facts[which]);
        merged.has_history |= entry->has_history;
        merged.has_whole_history |= entry->has_whole_history;
    }
    json_close_or_drop(out, mark);
    json_write_str(out, "repo", merged.name.text);
    for (size_t which = 0; which < claims->fact_count; which++)
        if (facts[which].text.length)
            json_write_source(out, claims->fact_names[which], facts[which].text);
    json_put_flag(out, "has_history", merged.has_history);
    json_put_flag(out, "shallow", merged.has_history && !merged.has_whole_history);
    free(facts);
}

void repo_claims_finish(RepoClaims *claims, Sink sink) {
    Members members = sort_by_present_name(claims);
    bool *is_parent = allocate_zeroed(members.count, sizeof *is_parent);
    uint32_t *projects = find_projects(claims, &members, is_parent);
    Buf out = {0};
    for (uint32_t start = 0, end = 0; start < members.count; start = end) {
        while (end < members.count && str_equal(members.items[end].name, members.items[start].name))
            end++;
        json_open_record(&out, "repo");
        write_settled(claims, &out, members.items + start, end - start);
        json_write_str(&out, "project", members.items[set_of(projects, start)].name);
        json_put_flag(&out, "is_parent", is_parent[start]);
        json_write_bool(&out, "normalized", true);
        json_close_object(&out);
        sink_put(sink, &out);
    }
    buf_free(&out);
    free(projects);
    free(is_parent);
    VECTOR_FREE(members);
    strset_free(&claims->keys);
    strset_free(&claims->roots);
    VECTOR_FREE(claims->entries);
    VECTOR_FREE(claims->root_uses);
    arena_free(&claims->arena);
    buf_free(&claims->key);
    free(claims);
}
