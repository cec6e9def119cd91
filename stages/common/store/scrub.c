#include "common/store/scrub.h"

#include "common/base/json_writer.h"
#include "common/record/activity_kinds.h"
#include "common/store/strike.h"

typedef struct {
    Striker striker;
    JsonParser parser, raw_parser;
    Buf record, place;
    bool changed;
} Scrubber;

/* Names of things, which records are joined by, and people whose own the record is. */
static const char *const LEFT_ALONE[] = {"type", "repo", "parent", "project", "url", "actor", "aliases", NULL};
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

/* A committer or a signer is never an alias, so its address may be one that nobody could mark. */
static bool is_trace(Scrubber *scrubber, Str key, const Json *value) {
    Forgotten *forgotten = scrubber->striker.forgotten;
    const Str place = buf_str(&scrubber->place);
    if (str_is(key, "head_owner"))
        return mark_has(forgotten, MARK_LOGIN, json_str(value), NO_STR);
    if (is_among(key, KEYS("committer", "signer")))
        return is_forgotten_identity(forgotten, value, place) || mentions(scrubber, json_get_str(value, "name"));
    return str_is(key, "mailmap") && json_is(value, JSON_KIND_OBJECT) &&
           (is_forgotten_identity(forgotten, value, place) ||
            mark_has(forgotten, MARK_PLACED_NAME, json_get_str(value, "mapped_name"), place));
}

static void write_value(Scrubber *scrubber, const char *key, const Json *value);

static void write_member(Scrubber *scrubber, const Json *member) {
    const Str key = json_key(member);
    if (is_among(key, LEFT_ALONE)) {
        json_copy_member(&scrubber->record, member);
    } else if (is_trace(scrubber, key, member)) {
        scrubber->changed = true;
    } else if (str_is(key, "mailmap")) {
        const size_t mark = json_open_array(&scrubber->record, "mailmap");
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
        write_value(scrubber, buf_c_string(&name), member);
        buf_free(&name);
    }
}

static void write_value(Scrubber *scrubber, const char *key, const Json *value) {
    Buf *out = &scrubber->record;
    if (value->kind == JSON_KIND_OBJECT) {
        json_open_object(out, key);
        JSON_EACH_MEMBER(member, value)
            write_member(scrubber, member);
        json_close_object(out);
    } else if (value->kind == JSON_KIND_ARRAY) {
        json_open_array(out, key);
        JSON_EACH(item, value)
            write_value(scrubber, NULL, item);
        json_close_array(out);
    } else if (mentions(scrubber, json_str(value))) {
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
    bool is_theirs = mentions(scrubber, raw);
    json_parse(&scrubber->raw_parser, raw); /* Even if it fails, it has undone the escapes up to there. */
    VECTOR_EACH(value, scrubber->raw_parser.values)
        is_theirs |= mentions(scrubber, json_str(value));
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

/* Empty if nothing is left. */
static Str scrub_line(Scrubber *scrubber, Str line, Str next_line) {
    Forgotten *forgotten = scrubber->striker.forgotten;
    const Json *record = json_parse_own(&scrubber->parser, line);
    scrubber->record.length = scrubber->place.length = 0;
    scrubber->changed = scrubber->striker.spares_names = scrubber->striker.any_word_login = false;
    buf_add_whereabouts(&scrubber->place, record);
    if (json_get(record, "mailmap"))
        forgotten_follow_mailmap(forgotten, record);
    if (is_forgotten_record(forgotten, record) ||
        mark_has(forgotten, MARK_ID, json_get_str(record, "developer"), NO_STR))
        return write_own_record(scrubber, record, next_line) ? buf_str(&scrubber->record) : NO_STR;
    scrubber->striker.spares_names = is_of_namesake(scrubber, record);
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
}
