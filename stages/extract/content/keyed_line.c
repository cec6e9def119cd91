#include "extract/content/keyed_line.h"

static size_t after_spaces(Str line, size_t at) {
    while (at < line.length && (line.data[at] == ' ' || line.data[at] == '\t'))
        at++;
    return at;
}

static bool is_quote(char c) { return c == '"' || c == '\''; }

static bool is_key_character(char c) { return is_alphanumeric(c) || c == '_' || c == '.' || c == '-' || c == '$'; }

static Str first_word(Str text) {
    text = str_from(text, text.length && is_quote(text.data[0]));
    size_t length = 0;
    while (length < text.length && !is_space(text.data[length]) && !is_quote(text.data[length]))
        length++;
    return str_head(text, length);
}

bool read_keyed_line(Str line, KeyedLine *keyed) {
    size_t at = after_spaces(line, 0);
    keyed->starts_item = str_starts(str_from(line, at), STR("- "));
    if (keyed->starts_item)
        at = after_spaces(line, at + 1);
    keyed->column = at;
    const bool is_quoted = at < line.length && is_quote(line.data[at]);
    const size_t start = at + is_quoted;
    for (at = start; at < line.length && is_key_character(line.data[at]);)
        at++;
    keyed->key = str_head(str_from(line, start), at - start);
    at = after_spaces(line, at + is_quoted);
    if (!keyed->key.length || at >= line.length || line.data[at] != ':')
        return false;
    keyed->value = first_word(str_from(line, after_spaces(line, at + 1)));
    return true;
}
