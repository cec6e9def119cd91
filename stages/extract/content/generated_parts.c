#include "extract/content/generated_parts.h"

#include "common/base/simd.h"
#include "common/base/table.h"

enum { LONGEST_MARKER_LINE = 200, FEWEST_TABLE_ROWS = 50, MOST_UNCLOSED_REGIONS = 4 };

typedef struct {
    Str begin, end;
} Region;

/* A region's first line holds this word or, in prose, opens an HTML comment, so only such lines are looked at. */
static const Str WORD = {"generated", 9};

/* The next place of each is kept, so that the text is searched only once. */
typedef struct {
    Str text;
    size_t word, comment;
} Search;

static VECTOR(Region) regions;
static Buf lower;

static void read_region(void *context, const TableRow *row) {
    (void)context;
    if (!row->cells[1].length)
        table_die(row, "the region needs an end");
    VECTOR_PUSH(regions, (Region){row->cells[0], row->cells[1]});
}

/* In lower case; empty unless the line could be a comment. */
static Str as_marker(Str line) {
    line = str_trim(line);
    buf_clear(&lower);
    if (line.length && line.length <= LONGEST_MARKER_LINE && is_one_of(line.data[0], "<#/*-;%.!({["))
        buf_add_lower(&lower, line);
    return buf_str(&lower);
}

static bool holds_all(Str marker, Str texts) {
    while (texts.length) {
        const Str text = str_head(texts, str_find(texts, STR(" & ")));
        if (!str_contains(marker, text))
            return false;
        texts = str_from(texts, text.length + strlen(" & "));
    }
    return true;
}

static bool has_word_at(Str text, size_t at) {
    return to_lower(text.data[at]) == WORD.data[0] && str_equal_any_case((Str){text.data + at, WORD.length}, WORD);
}

/* In any letter case. Every version of every file passes through here. */
static size_t find_word(Str text, size_t at) {
#ifdef HAVE_SSE2
    const size_t last = WORD.length - 1;
    for (; at + last + SIMD_BYTES <= text.length; at += SIMD_BYTES)
        for (unsigned starts = simd_matches_letter(text.data + at, WORD.data[0]) &
                               simd_matches_letter(text.data + at + last, WORD.data[last]);
             starts; starts &= starts - 1)
            if (has_word_at(text, at + (size_t)__builtin_ctz(starts)))
                return at + (size_t)__builtin_ctz(starts);
#endif
    for (; at + WORD.length <= text.length; at++)
        if (has_word_at(text, at))
            return at;
    return NOT_FOUND;
}

static size_t find_comment(Str text, size_t from) {
    const size_t at = str_find(str_from(text, from), STR("<!--"));
    return at == NOT_FOUND ? NOT_FOUND : from + at;
}

static Search start_search(const Language *language, Str text) {
    if (!regions.count)
        table_read("generated-regions", "begin,end", read_region, NULL);
    const bool is_prose = language && language->kind == LANGUAGE_PROSE;
    return (Search){text, find_word(text, 0), is_prose ? find_comment(text, 0) : NOT_FOUND};
}

/* The next such line at or after `from`; empty if there is none. */
static Str next_candidate(Search *search, size_t from) {
    if (search->word < from)
        search->word = find_word(search->text, from);
    if (search->comment < from)
        search->comment = find_comment(search->text, from);
    const size_t first = MIN(search->word, search->comment);
    if (first == NOT_FOUND)
        return NO_STR;
    const size_t start = str_find_last(str_head(search->text, first), '\n') + 1; /* NOT_FOUND wraps to 0 */
    return str_before(str_from(search->text, start), '\n');
}

static size_t position_after(Str text, Str line) { return (size_t)(line.data - text.data) + line.length + 1; }

bool begins_generated_region(const Language *language, Str text) {
    Search search = start_search(language, text);
    for (Str line = next_candidate(&search, 0); line.length;
         line = next_candidate(&search, position_after(text, line))) {
        const Str marker = as_marker(line);
        VECTOR_EACH(region, regions)
            if (holds_all(marker, region->begin))
                return true;
    }
    return false;
}

/* Where the region that `line` begins is over, or 0. */
static size_t end_of_region(Str text, Str line, size_t *unclosed) {
    Str marker = as_marker(line);
    VECTOR_EACH(region, regions) {
        if (!holds_all(marker, region->begin))
            continue;
        for (Str rest = str_from(text, position_after(text, line)), last; str_split(&rest, '\n', &last);)
            if (holds_all(as_marker(last), region->end))
                return position_after(text, last);
        ++*unclosed;
        marker = as_marker(line);
    }
    return 0;
}

Str without_generated_regions(const Language *language, Str text, Buf *out) {
    Search search = start_search(language, text);
    size_t copied = 0, unclosed = 0;
    buf_clear(out);
    for (Str line = next_candidate(&search, 0); line.length && unclosed < MOST_UNCLOSED_REGIONS;) {
        const size_t end = end_of_region(text, line, &unclosed);
        if (end) {
            buf_add(out, str_from(str_head(text, (size_t)(line.data - text.data)), copied));
            copied = end;
        }
        line = next_candidate(&search, MAX(end, position_after(text, line)));
    }
    if (!copied)
        return text;
    buf_add(out, str_from(text, copied));
    return buf_str(out);
}

/* Numbers and strings between commas and brackets, perhaps with a comment after them. */
static bool is_table_row(Str line) {
    bool has_number = false, has_comma = false;
    for (size_t i = 0; i < line.length && line.data[i] != '/' && line.data[i] != '#'; i++) {
        const char c = line.data[i];
        if (is_letter(c) || c == '_')
            return false;
        if (is_digit(c)) {
            has_number = true;
            while (i + 1 < line.length &&
                   (is_alphanumeric(line.data[i + 1]) || line.data[i + 1] == '.' || line.data[i + 1] == '_'))
                i++;
        } else if (c == '"' || c == '\'') {
            i += str_before(str_from(line, i + 1), c).length + 1;
        } else if (c == ',') {
            has_comma = true;
        } else if (c != ' ' && !is_one_of(c, "\t\n{}[]()-+.:=>&")) {
            return false;
        }
    }
    return has_number && has_comma;
}

size_t count_table_rows(const StrList *lines) {
    size_t rows = 0;
    for (size_t i = 0; i < lines->count && rows + lines->count - i >= FEWEST_TABLE_ROWS; i++)
        rows += is_table_row(lines->items[i]);
    return rows >= FEWEST_TABLE_ROWS ? rows : 0;
}
