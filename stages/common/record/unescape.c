#include "common/record/unescape.h"

#include "common/base/text.h"

enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E, FULL_WIDTH_SHIFT = 0xFEE0, MOST_DIGITS = 7 };

static const struct {
    const char *spelling, *meaning;
} SPELLINGS[] = {{"&commat;", "@"}, {"&period;", "."}, {"&lt;", "<"},   {"&gt;", ">"},   {"&nbsp;", " "},
                 {"&plus;", "+"},   {"&lowbar;", "_"}, {"\uFE6B", "@"}, {"\uFE52", "."}, {"\u2024", "."},
                 {"\u200B", ""},    {"\u200C", ""},    {"\u200D", ""},  {"\u2060", ""},  {"\uFEFF", ""},
                 {"\\@", "@"},      {"\\.", "."}};

/* Takes from `least` to `most` digits off the text. Negative if there are too few. */
static int32_t take_number(Str *text, int base, size_t least, size_t most) {
    int32_t number = 0;
    size_t count = 0;
    for (; count < MIN(most, text->length); count++) {
        const int digit = hex_value(text->data[count]);
        if (digit < 0 || digit >= base)
            break;
        number = number * base + digit;
    }
    *text = str_from(*text, count);
    return count < least ? -1 : number;
}

static int32_t take_entity(Str *text) {
    while (str_skip(text, STR("amp;"))) {
    }
    if (!str_skip(text, STR("#")))
        return -1;
    const bool is_hex = str_skip(text, STR("x")) || str_skip(text, STR("X"));
    const int32_t character = take_number(text, is_hex ? 16 : 10, 1, MOST_DIGITS);
    str_skip(text, STR(";"));
    return character;
}

/* Negative, and `text` is spoiled, if it does not start with a character given by its number. */
static int32_t take_numbered(Str *text) {
    if (str_skip(text, STR("&")))
        return take_entity(text);
    if (str_skip(text, STR("\\\\u")) || str_skip(text, STR("\\u")) || str_skip(text, STR("%u")))
        return take_number(text, 16, 4, 4);
    if (str_skip(text, STR("\\x")))
        return take_number(text, 16, 2, 2);
    return text->data[0] == '\xEF' ? text_next(text) : -1;
}

/* A percent sign gives one byte, which may be part of a character, and may have been encoded twice. */
static bool take_percent(Str *text, Buf *out) {
    Str rest = *text;
    if (!str_skip(&rest, STR("%25")) && !str_skip(&rest, STR("%")))
        return false;
    const int32_t byte = take_number(&rest, 16, 2, 2);
    if (byte < 0)
        return false;
    buf_add_byte(out, (char)byte);
    *text = rest;
    return true;
}

static bool take_escape(Str *text, Buf *out) {
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (str_skip(text, str_of(SPELLINGS[i].spelling))) {
            buf_add(out, str_of(SPELLINGS[i].meaning));
            return true;
        }
    }
    if (take_percent(text, out))
        return true;
    Str rest = *text;
    int32_t character = take_numbered(&rest);
    if (character <= 0 || character > 0xFFFF || (character >= 0xD800 && character <= 0xDFFF))
        return false;
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST)
        character -= FULL_WIDTH_SHIFT;
    text_add_character(out, character);
    *text = rest;
    return true;
}

void unescape(Unescaped *out, Str text) {
    buf_clear(&out->text);
    out->origins.count = 0;
    for (Str rest = text; rest.length;) {
        const uint32_t origin = (uint32_t)(text.length - rest.length);
        if (!may_start_escape(rest.data[0]) || !take_escape(&rest, &out->text)) {
            buf_add_byte(&out->text, rest.data[0]);
            rest = str_from(rest, 1);
        }
        while (out->origins.count < out->text.length)
            VECTOR_PUSH(out->origins, origin);
    }
    VECTOR_PUSH(out->origins, (uint32_t)text.length);
}

void unescaped_free(Unescaped *unescaped) {
    buf_free(&unescaped->text);
    VECTOR_FREE(unescaped->origins);
}
