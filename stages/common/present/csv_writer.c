#include "common/present/csv_writer.h"

#include "common/base/json_writer.h"
#include "common/base/text.h"

static bool looks_like_formula(Str text) {
    size_t at = 0;
    while (at < text.length && (uint8_t)text.data[at] <= ' ')
        at++;
    return at < text.length && is_one_of(text.data[at], "=+-@");
}

static void add_quoted_text(Buf *out, Str text) {
    while (buf_take_plain(out, &text)) {
        const Str character = str_head(text, MAX(1, utf8_length(text)));
        text = str_from(text, character.length);
        if (character.data[0] == '"')
            buf_add(out, STR("\"\""));
        else if (character.data[0] == '\n' && !str_starts(text, STR("\\."))) /* psql would end the load there */
            buf_add_byte(out, '\n');
        else
            text_add_printable(out, character);
    }
}

/* Some spreadsheets split at a semicolon, which would start a new cell that has no apostrophe. */
static bool needs_quotes(Str text) {
    return json_plain_length(text) < text.length || str_find_byte(text, ',') != NOT_FOUND ||
           str_find_byte(text, ';') != NOT_FOUND;
}

void csv_add_text(Buf *out, Str text) {
    if (!looks_like_formula(text) && !needs_quotes(text)) {
        buf_add(out, text);
        return;
    }
    buf_add(out, looks_like_formula(text) ? STR("\"'") : STR("\""));
    add_quoted_text(out, text);
    buf_add_byte(out, '"');
}
