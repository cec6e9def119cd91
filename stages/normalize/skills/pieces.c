#include "normalize/skills/pieces.h"

enum { SHORTEST_HASH = 7 };

static bool is_word_byte(char c) { return is_alphanumeric(c) || !is_ascii(c); }

/* Cut at its digits, a commit hash would spell "ec2" or "d3" by chance. */
static bool is_hash(Str run) {
    for (size_t i = 0; run.length >= SHORTEST_HASH && i < run.length; i++)
        if (hex_value(run.data[i]) < 0)
            return false;
    return run.length >= SHORTEST_HASH;
}

/* "SPIRVTarget" is "SPIRV" and "Target", but "GPUs" is one piece. */
static bool starts_piece(Str run, size_t i) {
    const char before = run.data[i - 1], c = run.data[i];
    if (is_lower(c))
        return is_digit(before);
    if (is_digit(before) != is_digit(c))
        return true;
    if (!is_upper(c))
        return false;
    return !is_upper(before) ||
           (i + 1 < run.length && is_lower(run.data[i + 1]) && !(i + 2 == run.length && run.data[i + 1] == 's'));
}

/* Takes the word bytes that start `text`, and returns how many they are. `letters` has room for them. */
static size_t add_run(Pieces *pieces, Str text, bool after_gap) {
    const size_t base = pieces->letters.length;
    char *to = pieces->letters.data + base;
    size_t length = 1, start = 0;
    to[0] = to_lower(text.data[0]);
    /* Most runs are one word in lower case, perhaps with a capital. */
    for (; length < text.length && is_lower(text.data[length]) && !is_digit(text.data[0]); length++)
        to[length] = text.data[length];
    size_t next = length;
    for (; length < text.length && is_word_byte(text.data[length]); length++)
        to[length] = to_lower(text.data[length]);
    const Str run = str_head(text, length);
    if (next < length && is_hash(run))
        next = length;
    for (; next <= length; next++) {
        if (next < length && !starts_piece(run, next))
            continue;
        VECTOR_PUSH(pieces->list, (Piece){base + start, base + next, after_gap && !start, false});
        start = next;
    }
    pieces->letters.length += length;
    return length;
}

void split_into_pieces(Pieces *pieces, Str text) {
    buf_clear(&pieces->letters);
    buf_reserve(&pieces->letters, text.length);
    pieces->list.count = 0;
    bool after_gap = true;
    for (size_t at = 0; at < text.length;) {
        if (!is_word_byte(text.data[at])) {
            after_gap |= text.data[at] != '-' && text.data[at] != '_' && text.data[at] != '.';
            at++;
            continue;
        }
        at += add_run(pieces, str_from(text, at), after_gap);
        pieces->list.items[pieces->list.count - 1].before_slash = at < text.length && text.data[at] == '/';
        after_gap = false;
    }
}
