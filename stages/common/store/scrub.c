#include "common/store/scrub.h"

#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "common/record/activity_kinds.h"
#include "common/store/strike.h"
#include "common/store/ties.h"

typedef struct {
    Striker striker;
    JsonParser parser, raw_parser;
    Buf record, place, words;
    bool changed, shares_handle; /* the record's own person goes by a forgotten handle */
    bool is_free_text;
} Scrubber;

/* Names of things, which records are joined by, and people whose own the record is. */
static const char *const LEFT_ALONE[] = {"type", "repo", "parent", "project", "url", "aliases", NULL};
/* Where a handle is struck. Elsewhere a word may be a skill, a package or part of who someone else is. */
static const char *const FREE_TEXT[] = {"subject",
                                        "path",
                                        "old_path",
                                        "why",
                                        "areas",
                                        "folders",
                                        "pattern",
                                        "description",
                                        "summary",
                                        "claimed_summary",
                                        "bio",
                                        "headline",
                                        "links",
                                        "themes",
                                        "started",
                                        "reason",
                                        "standing_reason",
                                        "origin",
                                        "code_files",
                                        "new_folders",
                                        "phrases",
                                        "highlights",
                                        "other_files",
                                        NULL};
/* Lists whose items are made of pieces of free text. A piece of a name cannot be struck, so the item goes. */
static const char *const MADE_OF_WORDS[] = {"topics", "words", "themes", NULL};
/* An item of these that is a forgotten person goes, and the others stay as they are. */
static const char *const LISTS_OF_PEOPLE[] = {"mailmap", "owners", "works_with", NULL};
static const char *const TOMBSTONE_KEYS[] = {"type", "source", "role", "repo", "commit", NULL};

static bool is_among(Str key, const char *const *keys) {
    while (*keys && !str_is(key, *keys))
        keys++;
    return *keys != NULL;
}

Str commit_of_line(Str line) {
    const Str key = STR(",\"commit\":\"");
    const size_t at = str_find(line, key);
    return at == NOT_FOUND ? NO_STR : str_before(str_from(line, at + key.length), '"');
}

static bool mentions(Scrubber *scrubber, Str text) { return !str_equal(strike(&scrubber->striker, text), text); }

static bool is_their_handle(Scrubber *scrubber, Str text) {
    buf_clear(&scrubber->words);
    text_add_words(&scrubber->words, text);
    return is_struck(scrubber->striker.forgotten, MARK_HANDLE, buf_str(&scrubber->words));
}

static bool is_their_login(Scrubber *scrubber, Str login) {
    Forgotten *forgotten = scrubber->striker.forgotten;
    return mark_has(forgotten, MARK_LOGIN, login, NO_STR) || mark_has(forgotten, MARK_PLAIN_LOGIN, login, NO_STR) ||
           is_their_handle(scrubber, login);
}

static bool is_theirs_here(Scrubber *scrubber, const Json *identity) {
    Forgotten *forgotten = scrubber->striker.forgotten;
    const Str place = buf_str(&scrubber->place);
    return is_forgotten_identity(forgotten, identity, place) || is_tied(forgotten, identity, place);
}

/* Whether a mailmap gives this entry or actor a forgotten person's name or address. */
static bool is_mapped_to_them(Scrubber *scrubber, const Json *object) {
    Forgotten *forgotten = scrubber->striker.forgotten;
    const Identity identity = identity_read(object);
    const Str place = buf_str(&scrubber->place), address = str_or(identity.mapped_email, identity.email);
    if (!identity.mapped_name.length && !identity.mapped_email.length)
        return false;
    return is_their_address_in(forgotten, identity.mapped_email, place) ||
           mark_has(forgotten, MARK_NAMED_ADDRESS, address_hash(forgotten, address), identity.mapped_name) ||
           mark_has(forgotten, MARK_PLACED_NAME, identity.mapped_name, place);
}

/* A committer or a signer is never an alias, so its address may be one that nobody could mark. */
static bool is_trace(Scrubber *scrubber, Str key, const Json *value) {
    if (str_is(key, "head_owner"))
        return is_their_login(scrubber, json_str(value));
    if (str_is(key, "works_with"))
        return mark_has(scrubber->striker.forgotten, MARK_ID, json_get_str(value, "id"), NO_STR);
    if (str_is(key, "owners") && json_is(value, JSON_KIND_OBJECT))
        return is_theirs_here(scrubber, value) || mentions(scrubber, json_get_str(value, "name")) ||
               mentions(scrubber, json_get_str(value, "email")) ||
               is_their_login(scrubber, json_get_str(value, "login"));
    if (is_among(key, KEYS("committer", "signer")))
        return is_theirs_here(scrubber, value) || mentions(scrubber, json_get_str(value, "name")) ||
               is_their_handle(scrubber, json_get_str(value, "name"));
    return str_is(key, "mailmap") && json_is(value, JSON_KIND_OBJECT) &&
           (is_theirs_here(scrubber, value) || is_mapped_to_them(scrubber, value));
}

static void write_actor(Scrubber *scrubber, const Json *actor) {
    if (!is_mapped_to_them(scrubber, actor)) {
        json_copy_member(&scrubber->record, actor);
        return;
    }
    json_open_object(&scrubber->record, "actor");
    json_copy_members(&scrubber->record, actor, KEYS("mapped_name", "mapped_email"));
    json_close_object(&scrubber->record);
    scrubber->changed = true;
}

static void write_value(Scrubber *scrubber, const char *key, const Json *value);

static void write_member(Scrubber *scrubber, const Json *member) {
    const Str key = json_key(member);
    const char *const *people_list = LISTS_OF_PEOPLE;
    while (*people_list && !str_is(key, *people_list))
        people_list++;
    if (is_among(key, LEFT_ALONE)) {
        json_copy_member(&scrubber->record, member);
    } else if (str_is(key, "actor")) {
        write_actor(scrubber, member);
    } else if (is_trace(scrubber, key, member)) {
        scrubber->changed = true;
    } else if (*people_list) {
        const size_t mark = json_open_array(&scrubber->record, *people_list);
        JSON_EACH(entry, member) {
            if (is_trace(scrubber, key, entry))
                scrubber->changed = true;
            else
                json_put_value(&scrubber->record, NULL, entry);
        }
        json_close_or_drop(&scrubber->record, mark);
    } else {
        Buf name = {0};
        buf_add(&name, key);
        const bool was_free_text = scrubber->is_free_text;
        scrubber->is_free_text |= is_among(key, FREE_TEXT);
        write_value(scrubber, buf_c_string(&name), member);
        scrubber->is_free_text = was_free_text;
        buf_free(&name);
    }
}

static bool has_trace_in_text(Scrubber *scrubber, Str text) {
    /* A repository's modules are packages, whose names others import, and its own files. */
    const bool is_free_text = scrubber->is_free_text || str_starts(text, STR("file:"));
    scrubber->striker.spares_handles = scrubber->shares_handle || !is_free_text;
    const bool found = mentions(scrubber, text);
    scrubber->striker.spares_handles = true;
    return found;
}

static void write_item(Scrubber *scrubber, const Json *item, bool is_made_of_words) {
    if (!is_made_of_words || item->kind != JSON_KIND_OBJECT) {
        write_value(scrubber, NULL, item);
        return;
    }
    const size_t start = scrubber->record.length;
    const bool was_changed = scrubber->changed, was_free_text = scrubber->is_free_text;
    scrubber->changed = false;
    scrubber->is_free_text = true;
    write_value(scrubber, NULL, item);
    if (scrubber->changed)
        scrubber->record.length = start;
    scrubber->changed |= was_changed;
    scrubber->is_free_text = was_free_text;
}

static void write_value(Scrubber *scrubber, const char *key, const Json *value) {
    Buf *out = &scrubber->record;
    if (value->kind == JSON_KIND_OBJECT) {
        Forgotten *forgotten = scrubber->striker.forgotten;
        const Str outer_repo = forgotten->repo;
        forgotten->repo = str_or(json_get_str(value, "repo"), outer_repo);
        json_open_object(out, key);
        JSON_EACH_MEMBER(member, value)
            write_member(scrubber, member);
        json_close_object(out);
        forgotten->repo = outer_repo;
    } else if (value->kind == JSON_KIND_ARRAY) {
        json_open_array(out, key);
        JSON_EACH(item, value)
            write_item(scrubber, item, key && is_among(str_of(key), MADE_OF_WORDS));
        json_close_array(out);
    } else if (has_trace_in_text(scrubber, json_str(value))) {
        json_write_str(out, key, buf_str(&scrubber->striker.out));
        scrubber->changed = true;
    } else {
        json_write_source(out, key, json_source(value));
    }
}

static void write_tombstone(Scrubber *scrubber, const Json *activity, bool is_inherited_from) {
    json_open_object(&scrubber->record, NULL);
    JSON_EACH_MEMBER(member, activity)
        if (is_inherited_from ? !is_among(json_key(member), KEYS("actor", "head_owner"))
                              : is_among(json_key(member), TOMBSTONE_KEYS))
            write_member(scrubber, member);
    json_write_source(&scrubber->record, "actor", STR("{}"));
    json_write_bool(&scrubber->record, "forgotten", true);
    json_close_object(&scrubber->record);
}

/* False if nothing is left of it. A commit's other records follow its author's. */
static bool write_own_record(Scrubber *scrubber, const Json *record, Str next_line) {
    const ActivityKind kind = activity_kind_of(record);
    if (json_get(record, "developer") ||
        (kind != ACTIVITY_AUTHOR && kind != ACTIVITY_PULL && kind != ACTIVITY_QUESTION))
        return false;
    write_tombstone(scrubber, record,
                    kind != ACTIVITY_AUTHOR || str_equal(commit_of_line(next_line), json_get_str(record, "commit")));
    return true;
}

/* What could not be read cannot be taken apart, so all of it goes. The reject stays, and the counts still add up. */
static void write_reject(Scrubber *scrubber, const Json *reject) {
    const Str raw = json_get_str(reject, "raw");
    scrubber->striker.any_word_login = true;
    scrubber->striker.spares_handles = false;
    bool is_theirs = mentions(scrubber, raw);
    json_parse(&scrubber->raw_parser, raw); /* Even if it fails, it has undone the escapes up to there. */
    VECTOR_EACH(value, scrubber->raw_parser.values)
        is_theirs |= mentions(scrubber, json_str(value));
    scrubber->striker.any_word_login = false;
    scrubber->is_free_text = true;
    json_open_object(&scrubber->record, NULL);
    JSON_EACH_MEMBER(member, reject) {
        if (is_theirs && str_is(json_key(member), "raw"))
            json_write_str(&scrubber->record, "raw", STR(STRUCK));
        else
            write_member(scrubber, member);
    }
    json_close_object(&scrubber->record);
    scrubber->changed |= is_theirs;
}

static bool is_of_namesake(Scrubber *scrubber, const Json *record) {
    const Str type = json_get_str(record, "type");
    bool found = str_is(type, "person") && mentions(scrubber, json_str(json_path(record, "actor.name")));
    JSON_EACH(alias, json_get(record, "aliases"))
        found |= mentions(scrubber, json_get_str(alias, "name"));
    return found;
}

static bool goes_by_their_handle(Scrubber *scrubber, const Json *identity) {
    return is_their_handle(scrubber, json_get_str(identity, "name")) ||
           is_their_handle(scrubber, json_get_str(identity, "login"));
}

static bool shares_handle(Scrubber *scrubber, const Json *record) {
    bool found =
        str_is(json_get_str(record, "type"), "person") && goes_by_their_handle(scrubber, json_get(record, "actor"));
    JSON_EACH(alias, json_get(record, "aliases"))
        found |= goes_by_their_handle(scrubber, alias);
    return found;
}

/* Empty if nothing is left. */
static Str scrub_line(Scrubber *scrubber, Str line, Str next_line) {
    Forgotten *forgotten = scrubber->striker.forgotten;
    const Json *record = json_parse_own(&scrubber->parser, line);
    scrubber->record.length = scrubber->place.length = 0;
    scrubber->changed = scrubber->striker.spares_names = scrubber->striker.any_word_login = false;
    scrubber->is_free_text = false;
    scrubber->striker.spares_handles = true;
    buf_add_whereabouts(&scrubber->place, record);
    if (json_get(record, "mailmap"))
        ties_follow_mailmap(forgotten, record);
    if (is_forgotten_record(forgotten, record) || is_tied_record(forgotten, record) ||
        mark_has(forgotten, MARK_ID, json_get_str(record, "developer"), NO_STR) ||
        mark_has(forgotten, MARK_ID, json_get_str(record, "author"), NO_STR))
        return write_own_record(scrubber, record, next_line) ? buf_str(&scrubber->record) : NO_STR;
    scrubber->striker.spares_names = is_of_namesake(scrubber, record);
    scrubber->shares_handle = shares_handle(scrubber, record);
    if (json_get(record, "reason"))
        write_reject(scrubber, record);
    else
        write_value(scrubber, NULL, record);
    return scrubber->changed ? buf_str(&scrubber->record) : line;
}

void scrub_lines(Forgotten *forgotten, Str lines, Buf *out) {
    Scrubber scrubber = {.striker = {.forgotten = forgotten}, .raw_parser = {.any_bytes = true}};
    for (Str line; str_split(&lines, '\n', &line);) {
        const Str left = scrub_line(&scrubber, line, str_before(lines, '\n'));
        buf_add(out, left);
        if (left.length)
            buf_add_byte(out, '\n');
    }
    striker_free(&scrubber.striker);
    json_parser_free(&scrubber.parser);
    json_parser_free(&scrubber.raw_parser);
    buf_free(&scrubber.record);
    buf_free(&scrubber.place);
    buf_free(&scrubber.words);
}
