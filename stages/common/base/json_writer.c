#include "common/base/json_writer.h"

#include "common/base/text.h"

#include <math.h>

void json_close_or_drop(Buf *out, size_t mark) {
    size_t opener = mark;
    while (out->data[opener] != '{' && out->data[opener] != '[')
        opener++;
    if (opener + 1 == out->length)
        out->length = mark;
    else
        buf_add_byte(out, out->data[opener] == '{' ? '}' : ']');
}

void json_open_record(Buf *out, const char *type) {
    buf_clear(out);
    json_open_object(out, NULL);
    json_write_str(out, "type", str_of(type));
}

static void add_special(Buf *out, int32_t character) {
    if (character == '"' || character == '\\') {
        buf_add_byte(out, '\\');
        buf_add_byte(out, (char)character);
    } else if (character == '\n') {
        buf_add(out, STR("\\n"));
    } else if (character == 0) { /* PostgreSQL refuses NUL in any spelling. */
        text_add_character(out, 0xFFFD);
    } else if (character < 0xA0 || character == 0x2028 || character == 0x2029) {
        buf_format(out, "\\u%04x", (unsigned)character);
    } else {
        text_add_character(out, character);
    }
}

void json_add_string(Buf *out, Str value) {
    buf_add_byte(out, '"');
    while (buf_take_plain(out, &value))
        add_special(out, text_next(&value));
    buf_add_byte(out, '"');
}

void json_write_real(Buf *out, const char *key, double value, int decimals) {
    json_begin_value(out, key);
    buf_format(out, "%.*f", decimals, isfinite(value) ? value : 0.0);
}

void json_put_strs(Buf *out, const char *key, const StrList *values) {
    const size_t mark = json_open_array(out, key);
    VECTOR_EACH(value, *values)
        json_put_str(out, NULL, *value);
    json_close_or_drop(out, mark);
}

/* Outside strings a line break or a tab is only layout, and inside them it is escaped. */
static void flatten(Buf *out, size_t start) {
    const Str added = str_from(buf_str(out), start);
    if (str_find_byte(added, '\n') == NOT_FOUND)
        return;
    for (size_t i = start; i < out->length; i++)
        if (is_space(out->data[i]))
            out->data[i] = ' ';
}

void json_put_value(Buf *out, const char *key, const Json *value) {
    if (!value)
        return;
    const size_t start = out->length;
    json_write_source(out, key, json_source(value));
    if (value->span > 1)
        flatten(out, start);
}

void json_copy_member(Buf *out, const Json *member) {
    json_begin_value(out, NULL);
    buf_add(out, json_source(member - 1));
    buf_add_byte(out, ':');
    const size_t start = out->length;
    buf_add(out, json_source(member));
    if (member->span > 1)
        flatten(out, start);
}

static bool is_listed(Str key, const char *const *list) {
    for (; list && *list; list++)
        if (key.length && key.data[0] == (*list)[0] && str_is(key, *list))
            return true;
    return false;
}

void json_copy_members(Buf *out, const Json *object, const char *const *except) {
    JSON_EACH_MEMBER(member, object)
        if (!is_listed(json_key(member), except))
            json_copy_member(out, member);
}
