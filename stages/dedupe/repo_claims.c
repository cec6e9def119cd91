#include "dedupe/repo_claims.h"

#include "common/base/json_writer.h"
#include "common/base/strset.h"
#include "common/base/tally.h"
#include "common/record/activity_kinds.h"
#include "common/record/catalogue.h"
#include "dedupe/union_find.h"
#include "dedupe/upstream.h"
#include "dedupe/words/survey.h"

/* Of two, the one with the higher standing is kept, and then the greater text. */
typedef struct {
    Str text;
    int64_t standing;
} Fact;

typedef struct {
    Fact name;
    Fact survey; /* as JSON; that of more commits stands higher */
    int64_t id, id_standing;
    Fact *facts; /* as JSON; NULL until a repo record comes */
    bool has_history, has_whole_history, is_vouched;
} Entry;

typedef struct {
    uint32_t root, entry;
} RootUse;

struct RepoClaims {
    const char *const *fact_names; /* an entry has its facts in this order */
    size_t fact_count;
    StrSet keys; /* "#id", or a name in lower case */
    VECTOR(Entry) entries;
    StrSet roots;
    VECTOR(RootUse) root_uses;
    SharedHistory history;
    Survey survey;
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
    while (claims->fact_names[claims->fact_count])
        claims->fact_count++;
    return claims;
}

/* As JSON; empty if nobody has said. */
static Str fact_named(const RepoClaims *claims, const Entry *entry, const char *name) {
    for (size_t which = 0; entry->facts && which < claims->fact_count; which++)
        if (!strcmp(claims->fact_names[which], name))
            return entry->facts[which].text;
    return NO_STR;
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
    const bool from_git = str_is(json_get_str(json, "source"), "git");
    if (record->type == RECORD_ACTIVITY && from_git && activity_kind_of(json) == ACTIVITY_AUTHOR) {
        shared_history_add(&claims->history, index, json);
        survey_add(&claims->survey, index, json);
    }
    if (record->type != RECORD_REPO)
        return;
    Entry *entry = &claims->entries.items[index];
    entry->is_vouched |= json_get_flag(json, "vouched");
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
        Str parent = fact_named(claims, &claims->entries.items[i], "parent");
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

/* The entries that bear one present name, as one. */
static Entry merge_entries(RepoClaims *claims, const Member *members, size_t count) {
    Entry merged = {0};
    for (size_t i = 0; i < count; i++) {
        const Entry *entry = &claims->entries.items[members[i].entry];
        const Str key = strset_at(&claims->keys, members[i].entry);
        if (str_equal(key, members[i].name) || str_starts(key, STR("#")))
            offer(claims, &merged.name, entry->name);
        for (size_t which = 0; entry->facts && which < claims->fact_count; which++)
            offer_fact(claims, &merged, which, entry->facts[which]);
        offer(claims, &merged.survey, entry->survey);
        merged.has_history |= entry->has_history;
        merged.has_whole_history |= entry->has_whole_history;
        merged.is_vouched |= entry->is_vouched;
    }
    return merged;
}

typedef struct {
    Entry entry;
    const Member *members;
    size_t member_count;
    Str project;
} Settled;

typedef struct {
    VECTOR(Settled) repos;
    VECTOR(ForkFacts) forks; /* in the same order */
    RepoPlace *places;       /* by entry */
} Settlement;

static ForkFacts fork_facts_of(const RepoClaims *claims, const Entry *entry) {
    int64_t stars = 0;
    str_to_int(fact_named(claims, entry, "stars"), &stars);
    return (ForkFacts){
        .is_declared_fork =
            str_is(fact_named(claims, entry, "fork"), "true") || fact_named(claims, entry, "parent").length,
        .is_vouched = entry->is_vouched,
        .is_self_named = str_is(fact_named(claims, entry, "self_named"), "true"),
        .has_owner = str_find_byte(entry->name.text, '/') != NOT_FOUND,
        .has_history = entry->has_history,
        .stars = stars,
        .namesakes = fact_named(claims, entry, "namesakes"),
    };
}

static Settlement settle(RepoClaims *claims, const Members *members) {
    Settlement settlement = {.places = allocate_zeroed(members->count, sizeof(RepoPlace))};
    bool *is_parent = allocate_zeroed(members->count, sizeof *is_parent);
    uint32_t *projects = find_projects(claims, members, is_parent);
    for (uint32_t start = 0, end = 0; start < members->count; start = end) {
        const Member *first = &members->items[start], *root = &members->items[set_of(projects, start)];
        for (; end < members->count && str_equal(members->items[end].name, first->name); end++)
            settlement.places[members->items[end].entry].repo = (uint32_t)settlement.repos.count;
        const Settled repo = {merge_entries(claims, first, end - start), first, end - start, root->name};
        ForkFacts fork = fork_facts_of(claims, &repo.entry);
        fork.name = first->name;
        fork.project = settlement.places[root->entry].repo;
        fork.is_parent = is_parent[start];
        VECTOR_PUSH(settlement.repos, repo);
        VECTOR_PUSH(settlement.forks, fork);
    }
    free(projects);
    free(is_parent);
    return settlement;
}

static void compare_forks(RepoClaims *claims, Settlement *settlement) {
    const size_t count = settlement->forks.count;
    uint32_t *histories = allocate_zeroed(count, sizeof *histories);
    Continuation *continuations = allocate_zeroed(count, sizeof *continuations);
    VECTOR_EACH(fork, settlement->forks)
        histories[fork->project] += fork->has_history;
    for (size_t entry = 0; count && entry < claims->entries.count; entry++) {
        const uint32_t project = settlement->forks.items[settlement->places[entry].repo].project;
        settlement->places[entry].project = histories[project] > 1 ? project : NO_ID;
    }
    shared_history_finish(&claims->history, settlement->places, continuations);
    for (size_t i = 0; i < count; i++)
        settlement->forks.items[i].continuation = continuations[i];
    rank_upstreams(settlement->forks.items, count);
    free(histories);
    free(continuations);
}

static void write_settled(const RepoClaims *claims, Buf *out, const Settled *repo, const ForkFacts *fork) {
    const Entry *entry = &repo->entry;
    json_open_record(out, "repo");
    const size_t mark = json_open_array(out, "known_as");
    for (size_t i = 0; i < repo->member_count; i++) {
        const Str key = strset_at(&claims->keys, repo->members[i].entry);
        if (!str_equal(key, repo->members[i].name))
            json_write_str(out, NULL, key);
    }
    json_close_or_drop(out, mark);
    json_write_str(out, "repo", entry->name.text);
    for (size_t which = 0; entry->facts && which < claims->fact_count; which++)
        if (entry->facts[which].text.length)
            json_write_source(out, claims->fact_names[which], entry->facts[which].text);
    if (entry->survey.text.length)
        json_write_source(out, "survey", entry->survey.text);
    json_put_flag(out, "has_history", entry->has_history);
    json_put_flag(out, "shallow", entry->has_history && !entry->has_whole_history);
    json_write_str(out, "project", repo->project);
    json_put_flag(out, "is_parent", fork->is_parent);
    json_put_flag(out, "vouched", entry->is_vouched);
    fork_facts_write(out, fork);
    json_write_bool(out, "normalized", true);
    json_close_object(out);
}

static void take_survey(void *context, uint32_t entry, int64_t commits, Str json) {
    RepoClaims *claims = context;
    offer(claims, &claims->entries.items[entry].survey, (Fact){json, commits});
}

void repo_claims_finish(RepoClaims *claims, Sink sink) {
    survey_finish(&claims->survey, take_survey, claims);
    Members members = sort_by_present_name(claims);
    Settlement settlement = settle(claims, &members);
    compare_forks(claims, &settlement);
    Buf out = {0};
    for (size_t i = 0; i < settlement.repos.count; i++) {
        write_settled(claims, &out, &settlement.repos.items[i], &settlement.forks.items[i]);
        count_other("vouched_repos", settlement.forks.items[i].is_vouched);
        sink_put(sink, &out);
    }
    buf_free(&out);
    VECTOR_FREE(settlement.repos);
    VECTOR_FREE(settlement.forks);
    free(settlement.places);
    VECTOR_FREE(members);
    strset_free(&claims->keys);
    strset_free(&claims->roots);
    VECTOR_FREE(claims->entries);
    VECTOR_FREE(claims->root_uses);
    arena_free(&claims->arena);
    buf_free(&claims->key);
    free(claims);
}
