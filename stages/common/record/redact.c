#include "common/record/redact.h"

#include "common/base/digest.h"
#include "common/base/json_writer.h"
#include "common/base/text.h"

#include <utf8proc.h>

enum { LONGEST_LOCAL_PART = 256, LONGEST_DOMAIN = 256, OWN_ADDRESS_LIMIT = 64 };

/* Endings of file names such as icon@2x.png and getty@tty1.service. None is a top-level domain. */
static const char *const FILE_ENDINGS[] = {"png",  "jpg", "jpeg", "gif",  "svg",   "webp",    "avif",   "ico",
                                           "tiff", "pdf", "js",   "mjs",  "ts",    "json",    "css",    "html",
                                           "txt",  "yml", "yaml", "rb",   "patch", "service", "socket", "timer",
                                           "conf", "tgz", "snap", "lock", "tsx",   "jsx",     "xml",    "toml"};

typedef struct {
    size_t start, end;
} Span;

/* The bytes of the letter or digit that starts `text`, or 0. */
static size_t letter_length(Str text) {
    if (!text.length || is_ascii(text.data[0]))
        return text.length && is_alphanumeric(text.data[0]);
    Str rest = text;
    const utf8proc_category_t category = utf8proc_category(text_next(&rest));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND ? text.length - rest.length : 0;
}

static size_t local_part_length(Str before) {
    before = str_tail(before, LONGEST_LOCAL_PART);
    Str rest = before;
    str_drop(&rest, STR("[bot]"));
    while (rest.length) {
        const Str shorter = text_head(rest, rest.length - 1), last = str_from(rest, shorter.length);
        const bool inner_apostrophe = last.data[0] == '\'' && letter_length(str_tail(shorter, 1));
        if (!letter_length(last) && !is_one_of(last.data[0], "._%+-") && !inner_apostrophe)
            break;
        rest = shorter;
    }
    return before.length - rest.length;
}

static Str first_label(Str text) {
    size_t length = 0;
    for (size_t step = 1; step && length < text.length; length += step)
        step = is_one_of(text.data[length], "-_") ? 1 : letter_length(str_from(text, length));
    return str_head(text, length);
}

static bool may_end_domain(Str label) {
    if (label.length < 2 || is_digit(label.data[0]) || is_digit(label.data[1]) || !letter_length(label))
        return false;
    for (size_t i = 0; i < COUNT_OF(FILE_ENDINGS); i++)
        if (str_equal_any_case(label, str_of(FILE_ENDINGS[i])))
            return false;
    return true;
}

/* "1.2.3-rc.final" or "v4.0", but not "163.com". */
static bool starts_with_version(Str text) {
    int64_t major = 0;
    str_skip(&text, STR("v"));
    const Str first = str_before(text, '.'), rest = str_from(text, first.length + 1);
    return str_to_int(first, &major) && rest.length && is_digit(rest.data[0]);
}

static size_t domain_length(Str after) {
    after = str_head(after, LONGEST_DOMAIN);
    if (starts_with_version(after))
        return 0;
    size_t length = 0;
    Str rest = str_from(after, first_label(after).length);
    while (rest.length < after.length && str_skip(&rest, STR("."))) {
        if (str_skip(&rest, STR("(none)"))) /* what git once made up on a host without a domain */
            return after.length - rest.length;
        const Str label = first_label(rest);
        if (!label.length)
            break;
        rest = str_from(rest, label.length);
        if (may_end_domain(label))
            length = after.length - rest.length;
    }
    return length;
}

/* The address around the "@" or "%40" at `sign`; empty if there is none. */
static Span address_at(Str text, Span sign) {
    const size_t local = local_part_length(str_head(text, sign.start));
    const size_t domain = local ? domain_length(str_from(text, sign.end)) : 0;
    return domain ? (Span){sign.start - local, sign.end + domain} : (Span){0, 0};
}

/* A person's own address is known even where it does not look like one, as with ada@laptop. */
static Span own_address_at(const StrList *addresses, Str text, size_t sign) {
    VECTOR_EACH(address, *addresses) {
        const size_t local = str_find_byte(*address, '@');
        if (local <= sign && str_equal_any_case(str_head(str_from(text, sign - local), address->length), *address))
            return (Span){sign - local, sign - local + address->length};
    }
    return (Span){0, 0};
}

static Span next_address(const Redactor *redactor, Str text) {
    for (size_t at = 0; at < text.length; at++) {
        Span found = {0, 0};
        if (text.data[at] == '@') {
            found = address_at(text, (Span){at, at + 1});
            if (!found.end)
                found = own_address_at(&redactor->own_addresses, text, at);
        } else if (text.data[at] == '%' && str_starts(str_from(text, at), STR("%40"))) {
            found = address_at(text, (Span){at, at + 3});
        }
        if (found.end)
            return found;
    }
    return (Span){0, 0};
}

static Str without_addresses(Redactor *redactor, Str text) {
    Span found = next_address(redactor, text);
    if (!found.end)
        return text;
    buf_clear(&redactor->text);
    for (; found.end; found = next_address(redactor, text)) {
        buf_add(&redactor->text, str_head(text, found.start));
        buf_add(&redactor->text, STR("[address]"));
        text = str_from(text, found.end);
    }
    buf_add(&redactor->text, text);
    return buf_str(&redactor->text);
}

Str redact_text(Redactor *redactor, Str text) {
    redactor->own_addresses.count = 0;
    return without_addresses(redactor, text);
}

bool is_whole_address(Str text) {
    const size_t sign = str_find_byte(text, '@');
    const Span found = sign == NOT_FOUND ? (Span){0, 0} : address_at(text, (Span){sign, sign + 1});
    return found.end && found.end - found.start == text.length;
}

void buf_add_address_hash(Buf *out, Str address) {
    Buf lower = {0};
    buf_add_lower(&lower, address);
    buf_add_sha256(out, buf_str(&lower));
    buf_free(&lower);
}

/* The record is copied in long runs, and only the values that change are written anew. */
typedef struct {
    Redactor *redactor;
    Str source;
    const char *copied;
} Splice;

static const char *end_of(Str text) { return text.data + text.length; }

static void cut(Splice *splice, const char *start, const char *end) {
    buf_add(&splice->redactor->line, (Str){splice->copied, (size_t)(start - splice->copied)});
    splice->copied = end;
}

static void replace_string(Splice *splice, const Json *value, Str text) {
    cut(splice, value->source, end_of(json_source(value)));
    Buf quoted = {0};
    json_write_str(&quoted, NULL, text);
    buf_add(&splice->redactor->line, buf_str(&quoted));
    buf_free(&quoted);
}

static const char *next_sign(const Splice *splice, const char *from, char first) {
    const char *found = memchr(from, first, (size_t)(end_of(splice->source) - from));
    return found ? found : end_of(splice->source);
}

/* Looks only at the strings whose source holds `sign`, or at all of them if it is 0. */
static void redact_values(Splice *splice, const Json *value, const Json *end, char sign) {
    if (value >= end)
        return;
    const char *next = sign ? next_sign(splice, value->source, sign) : value->source;
    for (; value < end && next < end_of(splice->source); value++) {
        if (value->source + value->source_length <= next || value->kind != JSON_KIND_STRING)
            continue;
        const Str redacted = without_addresses(splice->redactor, json_str(value));
        if (redacted.data != value->decoded)
            replace_string(splice, value, redacted);
        if (sign)
            next = next_sign(splice, end_of(json_source(value)), sign);
    }
}

static void redact_alias(Splice *splice, const Json *alias) {
    Redactor *redactor = splice->redactor;
    Buf *out = &redactor->line;
    cut(splice, alias->source + 1, alias->source + 1);
    JSON_EACH_MEMBER(member, alias) {
        if (!str_is(json_key(member), "email")) {
            if (out->data[out->length - 1] != '{')
                buf_add_byte(out, ',');
            splice->copied = member[-1].source;
            redact_values(splice, member - 1, member + member->span, 0);
            cut(splice, end_of(json_source(member)), NULL);
        } else if (json_str(member).length && !json_get(alias, "email_sha256")) {
            buf_clear(&redactor->text);
            buf_add_address_hash(&redactor->text, json_str(member));
            json_write_str(out, "email_sha256", buf_str(&redactor->text));
        }
    }
    splice->copied = end_of(json_source(alias)) - 1;
}

static void note_own_address(Redactor *redactor, const Json *identity) {
    const Str address = json_get_str(identity, "email");
    const size_t sign = str_find_byte(address, '@');
    if (sign && sign != NOT_FOUND && sign + 1 < address.length && !is_whole_address(address) &&
        redactor->own_addresses.count < OWN_ADDRESS_LIMIT)
        VECTOR_PUSH(redactor->own_addresses, address);
}

/* Whether `spelling` is in the text. Its first byte is rare, which makes this quicker than memmem. */
static bool holds(const Splice *splice, Str spelling) {
    const char *end = end_of(splice->source);
    for (const char *at = splice->source.data; (at = next_sign(splice, at, spelling.data[0])) < end; at++)
        if (str_starts((Str){at, (size_t)(end - at)}, spelling))
            return true;
    return false;
}

Str redact_line(Redactor *redactor, const Json *record) {
    Splice splice = {redactor, json_source(record), record->source};
    const char sign = holds(&splice, STR("\\u00")) || holds(&splice, STR("%40")) ? 0 : '@';
    const Json *aliases = json_get(record, "aliases"), *next = record;
    buf_clear(&redactor->line);
    redactor->own_addresses.count = 0;
    note_own_address(redactor, json_get(record, "actor"));
    JSON_EACH(alias, aliases)
        note_own_address(redactor, alias);
    JSON_EACH(alias, aliases) {
        if (!json_get(alias, "email"))
            continue;
        redact_values(&splice, next, alias, sign);
        redact_alias(&splice, alias);
        next = alias + alias->span;
    }
    redact_values(&splice, next, record + record->span, sign);
    if (!redactor->line.length)
        return splice.source;
    cut(&splice, end_of(splice.source), NULL);
    return buf_str(&redactor->line);
}

const Json *redact_record(Redactor *redactor, const Json *record) {
    const Str line = redact_line(redactor, record);
    return line.data == record->source ? record : json_parse_own(&redactor->parser, line);
}

void redactor_free(Redactor *redactor) {
    buf_free(&redactor->line);
    buf_free(&redactor->text);
    VECTOR_FREE(redactor->own_addresses);
    json_parser_free(&redactor->parser);
}
