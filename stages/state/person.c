#include "state/person.h"

#include "common/base/diagnostics.h"
#include "common/base/json_writer.h"
#include "common/record/redact.h"
#include "common/vocab/addresses.h"
#include "common/vocab/spelling.h"
#include "state/reading.h"

typedef struct {
    Person *person;
    Str who;
    const char *run;
    Buf who_hash, matches, text;
    size_t match_count;
    bool is_newest; /* the first run that has them */
} Search;

typedef struct {
    Person *person;
    Forgotten *marks;
    const Json *profile;
    StrSet repos, roots; /* where they worked; a fork has the same roots */
    StrSet seen_addresses;
    Buf text, place;
    Arena arena;
} Marking;

static Str without_at(Str login) {
    str_skip(&login, STR("@"));
    return login;
}

static bool is_called(const Search *search, const Json *profile) {
    bool found = str_equal_any_case(json_get_str(profile, "id"), search->who);
    JSON_EACH(alias, json_get(profile, "aliases"))
        found |= str_equal(json_get_str(alias, "email_sha256"), buf_str(&search->who_hash)) ||
                 str_equal_any_case(json_get_str(alias, "login"), str_or(without_at(search->who), search->who)) ||
                 str_equal_any_case(json_get_str(alias, "account"), search->who);
    return found;
}

static void look_for_person(void *context, const Json *profile) {
    Search *search = context;
    if (!is_called(search, profile))
        return;
    search->match_count++;
    buf_format(&search->matches, "%s%.*s (%.*s)", search->matches.length ? ", " : "",
               STR_ARG(json_get_str(profile, "id")), STR_ARG(json_get_str(profile, "name")));
    buf_set(&search->person->id, json_get_str(profile, "id"));
    buf_set(&search->person->profile, json_source(profile));
}

/* The same text for a profile's alias and for the actor that it was made from. */
static Str alias_text(Buf *text, const Identity *identity, Str address_hash) {
    buf_clear(text);
    json_open_object(text, NULL);
    identity_write_members(text, &(Identity){.name = identity->name,
                                             .login = identity->login,
                                             .account = identity->account,
                                             .github_id = identity->github_id});
    json_put_str(text, "email_sha256", address_hash);
    json_close_object(text);
    return buf_str(text);
}

static bool is_of_others(const Person *person, const Json *alias, const char *key) {
    return json_get(alias, key) && strset_has(&person->of_others, json_source(json_get(alias, key)));
}

/* An older run knows aliases whose inputs have gone since, and also wrong merges that have been undone. */
static void take_aliases(void *context, const Json *profile) {
    static const char *const HANDLES[] = {"email_sha256", "login", "account", "github_id"};
    Search *search = context;
    Person *person = search->person;
    const bool is_theirs = str_equal(json_get_str(profile, "id"), buf_str(&person->id));
    if (is_theirs)
        VECTOR_PUSH(person->runs, str_of(search->run));
    JSON_EACH(alias, json_get(profile, "aliases")) {
        bool is_taken = false;
        for (size_t i = 0; i < COUNT_OF(HANDLES); i++) {
            is_taken |= is_of_others(person, alias, HANDLES[i]);
            if (search->is_newest && !is_theirs && json_get(alias, HANDLES[i]))
                strset_add(&person->of_others, json_source(json_get(alias, HANDLES[i])));
        }
        const Identity identity = identity_read(alias);
        if (is_theirs && (search->is_newest || !is_taken))
            strset_add(&person->aliases, alias_text(&search->text, &identity, json_get_str(alias, "email_sha256")));
    }
}

bool person_find(Person *person, Str who, const char *const *runs, size_t count) {
    *person = (Person){0};
    Search search = {person, who};
    buf_add_address_hash(&search.who_hash, who);
    size_t first = 0;
    for (; first < count && !search.match_count; first++)
        each_json_line(runs[first], look_for_person, &search);
    if (search.match_count > 1)
        die("'%.*s' is more than one person; give one of these ids: %s", STR_ARG(who), buf_c_string(&search.matches));
    for (size_t i = first - 1; search.match_count && i < count; i++) {
        search.run = runs[i];
        search.is_newest = i == first - 1;
        each_json_line(runs[i], take_aliases, &search);
    }
    buf_free(&search.who_hash);
    buf_free(&search.matches);
    buf_free(&search.text);
    return search.match_count > 0;
}

bool is_marked(Forgotten *marks, Str who) {
    return mark_has(marks, MARK_ID, who, NO_STR) || is_forgotten_address(marks, who) ||
           mark_has(marks, MARK_LOGIN, without_at(who), NO_STR) || mark_has(marks, MARK_ACCOUNT, who, NO_STR);
}

static bool others_use(Marking *marking, Str address_hash) {
    buf_clear(&marking->text);
    json_write_str(&marking->text, NULL, address_hash);
    return strset_has(&marking->person->of_others, buf_str(&marking->text));
}

static void mark_if_personal(Marking *marking, Str address) {
    Buf hash = {0};
    buf_add_address_hash(&hash, address);
    if (address_kind(canonical_address(&marking->arena, address)) == ADDRESS_PERSONAL &&
        !others_use(marking, buf_str(&hash)))
        mark_address(marking->marks, address);
    buf_free(&hash);
}

static bool is_their_repo(const Marking *marking, Str name) { return strset_has(&marking->repos, name); }

static void note_roots(void *context, const Json *repo) {
    Marking *marking = context;
    if (is_their_repo(marking, json_get_str(repo, "repo")))
        JSON_EACH(root, json_get(repo, "roots"))
            strset_add(&marking->roots, json_str(root));
}

static void note_fork(void *context, const Json *repo) {
    Marking *marking = context;
    JSON_EACH(root, json_get(repo, "roots"))
        if (strset_has(&marking->roots, json_str(root)))
            strset_add(&marking->repos, json_get_str(repo, "repo"));
}

/* An alias that is little more than a name is theirs only where their profile says that it came from. */
static bool is_from_their_source(const Marking *marking, const Json *record) {
    if (json_get(record, "repo"))
        return is_their_repo(marking, json_get_str(record, "repo"));
    JSON_EACH(source, json_get(marking->profile, "sources"))
        if (str_equal(str_before(json_str(source), ':'), json_get_str(record, "source")))
            return true;
    return false;
}

static void mark_own_record(Marking *marking, const Json *record, const Identity *actor, Str address_hash) {
    Forgotten *marks = marking->marks;
    buf_clear(&marking->place);
    buf_add_whereabouts(&marking->place, record);
    mark_add(marks, MARK_PLACED_NAME, actor->name, buf_str(&marking->place));
    mark_add(marks, MARK_HASHED_ADDRESS, actor->email_hashed, NO_STR);
    if (identity_stands_alone(actor))
        mark_add(marks, MARK_NAMED_ADDRESS, address_hash, actor->name);
    mark_if_personal(marking, actor->email);
    JSON_EACH(address, json_get(record, "emails"))
        mark_if_personal(marking, json_str(address));
    JSON_EACH(account, json_get(record, "accounts"))
        mark_add(marks, MARK_ACCOUNT, json_str(account), NO_STR);
}

/* The caches have what a profile leaves out: the addresses themselves, and where each name was used. */
static void learn_from_record(void *context, const Json *record) {
    Marking *marking = context;
    Identity actor = identity_read(json_get(record, "actor"));
    Buf hash = {0};
    arena_clear(&marking->arena);
    normalize_identity(&marking->arena, &actor);
    if (actor.email.length)
        buf_add_address_hash(&hash, actor.email);
    const uint32_t alias = strset_find(&marking->person->aliases, alias_text(&marking->text, &actor, buf_str(&hash)));
    if (alias != NO_ID && json_get(record, "actor") &&
        (identity_stands_alone(&actor) || is_from_their_source(marking, record)))
        mark_own_record(marking, record, &actor, buf_str(&hash));
    if (alias != NO_ID && actor.email.length)
        strset_add(&marking->seen_addresses, buf_str(&hash));
    buf_free(&hash);
}

static void follow_mailmap(void *marks, const Json *repo) { forgotten_follow_mailmap(marks, repo); }

static void mark_aliases(Marking *marking) {
    JsonParser parser = {0};
    VECTOR_EACH(text, marking->person->aliases.strings) {
        const Json *alias = json_parse_own(&parser, *text);
        const Identity identity = identity_read(alias);
        const Str hash = json_get_str(alias, "email_sha256");
        mark_name(marking->marks, identity.name);
        mark_accounts(marking->marks, &identity);
        /* Of an address that no cache holds, there is no telling whether it is personal. */
        if (!strset_has(&marking->seen_addresses, hash))
            mark_add(marking->marks, MARK_NAMED_ADDRESS, hash, identity.name);
    }
    json_parser_free(&parser);
}

void person_mark(Person *person, const char *state, Forgotten *marks) {
    JsonParser parser = {0};
    Marking marking = {person, marks, json_parse_own(&parser, buf_str(&person->profile))};
    mark_add(marks, MARK_ID, buf_str(&person->id), NO_STR);
    mark_name(marks, json_get_str(marking.profile, "name"));
    JSON_EACH(contribution, json_get(marking.profile, "contributions"))
        strset_add(&marking.repos, json_get_str(contribution, "repo"));
    JSON_EACH(source, json_get(marking.profile, "sources"))
        strset_add(&marking.repos, str_after_last(json_str(source), ':'));
    each_cached_record(state, PART_HEAD, note_roots, &marking);
    each_cached_record(state, PART_HEAD, note_fork, &marking);
    each_cached_record(state, PART_RECORDS, learn_from_record, &marking);
    mark_aliases(&marking);
    each_cached_record(state, PART_HEAD, follow_mailmap, marks);
    strset_free(&marking.repos);
    strset_free(&marking.roots);
    strset_free(&marking.seen_addresses);
    buf_free(&marking.text);
    buf_free(&marking.place);
    arena_free(&marking.arena);
    json_parser_free(&parser);
}

void person_free(Person *person) {
    buf_free(&person->id);
    buf_free(&person->profile);
    VECTOR_FREE(person->runs);
    strset_free(&person->aliases);
    strset_free(&person->of_others);
}
