/* Writes compact JSON into a buffer that the caller owns. `key` names the member, and is NULL for an element
 * of an array or a whole document. Commas take care of themselves, and any bytes come out as valid UTF-8.
 * The put_ functions leave out a value that is empty, zero or false, since records omit what is unknown. */
#ifndef SKILLMILL_JSON_WRITER_H
#define SKILLMILL_JSON_WRITER_H

#include "common/base/json.h"

/* Writes any comma, and the key. Keys are the program's own words, which need no escaping. This and its callers are
 * inline, so that a literal key is copied as a constant. */
__attribute__((always_inline)) static inline void json_begin_value(Buf *out, const char *key) {
    const size_t length = key ? strlen(key) : 0;
    char *to = buf_reserve(out, length + strlen(",\"\":"));
    if (out->length && to[-1] != '{' && to[-1] != '[' && to[-1] != '\n' && to[-1] != '\t')
        *to++ = ',';
    if (key) {
        to[0] = '"';
        memcpy(to + 1, key, length + 1);
        to[length + 1] = '"';
        to[length + 2] = ':';
        to += length + 3;
    }
    out->length = (size_t)(to - out->data);
}
/* The text in quotes, with its escapes. */
void json_add_string(Buf *out, Str value);

/* `json` must be a whole, valid value. */
static inline void json_write_source(Buf *out, const char *key, Str json) {
    json_begin_value(out, key);
    buf_add(out, json);
}

/* Each returns a mark for json_close_or_drop. */
static inline size_t json_open_object(Buf *out, const char *key) {
    const size_t mark = out->length;
    json_write_source(out, key, STR("{"));
    return mark;
}
static inline size_t json_open_array(Buf *out, const char *key) {
    const size_t mark = out->length;
    json_write_source(out, key, STR("["));
    return mark;
}
static inline void json_close_object(Buf *out) { buf_add_byte(out, '}'); }
static inline void json_close_array(Buf *out) { buf_add_byte(out, ']'); }
/* Closes the container opened at `mark`, or takes it back if it stayed empty. */
void json_close_or_drop(Buf *out, size_t mark);
/* Empties `out` and opens a record of that type. */
void json_open_record(Buf *out, const char *type);

static inline void json_write_str(Buf *out, const char *key, Str value) {
    json_begin_value(out, key);
    json_add_string(out, value);
}
static inline void json_write_int(Buf *out, const char *key, int64_t value) {
    json_begin_value(out, key);
    buf_add_int(out, value);
}
/* Always with that many decimals, so that a warehouse sees one type. */
void json_write_real(Buf *out, const char *key, double value, int decimals);
static inline void json_write_bool(Buf *out, const char *key, bool value) {
    json_write_source(out, key, value ? STR("true") : STR("false"));
}

static inline void json_put_str(Buf *out, const char *key, Str value) {
    if (value.length)
        json_write_str(out, key, value);
}
static inline void json_put_int(Buf *out, const char *key, int64_t value) {
    if (value)
        json_write_int(out, key, value);
}
static inline void json_put_flag(Buf *out, const char *key, bool value) {
    if (value)
        json_write_bool(out, key, true);
}
void json_put_strs(Buf *out, const char *key, const StrList *values);
/* Copies a parsed value, unless it is NULL. */
void json_put_value(Buf *out, const char *key, const Json *value);
/* Copies a member, with its key, into the open object. */
void json_copy_member(Buf *out, const Json *member);
/* Copies all members but those in `except`, a list that ends with NULL. */
void json_copy_members(Buf *out, const Json *object, const char *const *except);
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Moves the start of `text` that no format needs to escape over to `out`, and says whether any text is left. */
static inline bool buf_take_plain(Buf *out, Str *text) {
    const size_t plain = json_plain_length(*text);
    buf_add(out, str_head(*text, plain));
    *text = str_from(*text, plain);
    return text->length > 0;
}

#endif
