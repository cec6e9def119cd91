#include "extract/content/file_language.h"

#include "common/base/strset.h"
#include "common/base/table.h"

enum { MINIFIED_LINE_LENGTH = 500, STEM_BYTES = 8, PIECE_BYTES = 8, PIECE_HASH_BITS = 18 };

typedef struct {
    StrSet keys;
    VECTOR(const Language *) languages;
} LanguageIndex;

typedef struct {
    Str text;
    bool starts_line;
    const Language *language;
} Marker;

typedef struct {
    VECTOR(Marker) list;
    bool may_start_line[UINT8_MAX + 1]; /* by the line's first byte */
} Markers;

static struct {
    LanguageIndex extensions, filenames, interpreters;
    StrSet hinted_extensions;
    VECTOR(Markers) hints;
    StrList usual_markers, other_markers; /* with and without USUAL_WORD, which saves most of the searching */
    bool is_piece_of_other[1 << PIECE_HASH_BITS];
    size_t shortest_other;
    Arena arena;
    Buf lower;
} tables;

static const Str USUAL_WORD = {"generat", 7};

static void index_language(LanguageIndex *index, Str keys, const Language *language) {
    for (Str key; str_split(&keys, ',', &key);) {
        const uint32_t id = strset_add(&index->keys, str_trim(key));
        VECTOR_COVER(index->languages, id);
        index->languages.items[id] = language;
    }
}

static const Language *look_up(const LanguageIndex *index, Str key) {
    const uint32_t id = strset_find(&index->keys, key);
    return id == NO_ID ? NULL : index->languages.items[id];
}

static void read_hint(void *context, const TableRow *row) {
    (void)context;
    const Language *language = language_named(row->cells[1]);
    if (!language)
        table_die(row, "unknown language '%.*s'", STR_ARG(row->cells[1]));
    const uint32_t id = strset_add(&tables.hinted_extensions, row->cells[0]);
    VECTOR_COVER(tables.hints, id);
    for (Str rest = row->cells[2]; rest.length;) {
        Str text = str_head(rest, str_find(rest, STR(" | ")));
        rest = str_from(rest, text.length + 3);
        const bool starts_line = str_skip(&text, STR("^")), ends_in_space = str_drop(&text, STR("\\s"));
        buf_set(&tables.lower, text);
        if (ends_in_space)
            buf_add_byte(&tables.lower, ' ');
        if (!text.length)
            continue;
        Markers *markers = &tables.hints.items[id];
        VECTOR_PUSH(markers->list, (Marker){str_copy(&tables.arena, buf_str(&tables.lower)), starts_line, language});
        markers->may_start_line[(uint8_t)text.data[0]] |= starts_line;
    }
}

static bool *piece_flag(const char *piece) {
    uint64_t bytes = 0;
    memcpy(&bytes, piece, PIECE_BYTES);
    return &tables.is_piece_of_other[bytes * 0x9E3779B97F4A7C15U >> (64 - PIECE_HASH_BITS)];
}

static void read_generated_marker(void *context, const TableRow *row) {
    (void)context;
    StrList *list = str_contains(row->cells[0], USUAL_WORD) ? &tables.usual_markers : &tables.other_markers;
    Str marker = row->cells[0];
    if (str_skip(&marker, STR("^"))) {
        buf_set(&tables.lower, STR("\n"));
        buf_add(&tables.lower, marker);
        marker = str_copy(&tables.arena, buf_str(&tables.lower));
    }
    VECTOR_PUSH(*list, marker);
    if (list == &tables.usual_markers)
        return;
    tables.shortest_other = list->count == 1 ? marker.length : MIN(tables.shortest_other, marker.length);
    for (size_t i = 0; i + PIECE_BYTES <= marker.length; i++)
        *piece_flag(marker.data + i) = true;
}

static void load(void) {
    if (tables.extensions.languages.count)
        return;
    for (uint32_t i = 0; i < language_count(); i++) {
        const Language *language = language_at(i);
        index_language(&tables.extensions, language->extensions, language);
        index_language(&tables.filenames, language->filenames, language);
        index_language(&tables.interpreters, language->interpreters, language);
    }
    table_read("language-hints", "extension,language,markers", read_hint, NULL);
    table_read("generated-markers", "marker", read_generated_marker, NULL);
}

static Str lower_case(Str text) {
    buf_clear(&tables.lower);
    buf_add_lower(&tables.lower, text);
    return buf_str(&tables.lower);
}

LanguageGuess language_by_path(Str path) {
    load();
    const Str name = str_after_last(path, '/');
    LanguageGuess guess = {look_up(&tables.filenames, name), NO_ID, true};
    if (guess.language)
        return guess;
    guess.named_exactly = false;
    const Str lower = lower_case(name);
    for (size_t i = 0; i < lower.length && !guess.language && guess.hints == NO_ID; i++) {
        if (lower.data[i] != '.')
            continue;
        guess.language = look_up(&tables.extensions, str_from(lower, i));
        guess.hints = strset_find(&tables.hinted_extensions, str_from(lower, i));
    }
    return guess;
}

static const Language *language_by_shebang(Str content) {
    if (!str_skip(&content, STR("#!")))
        return NULL;
    Str rest = str_trim(str_before(content, '\n'));
    for (Str word; str_split(&rest, ' ', &word);) {
        Str program = str_after_last(word, '/');
        if (!word.length || str_is(program, "env") || word.data[0] == '-' || str_find_byte(word, '=') != NOT_FOUND)
            continue;
        while (program.length && !look_up(&tables.interpreters, program) &&
               is_one_of(program.data[program.length - 1], "0123456789."))
            program.length--;
        return look_up(&tables.interpreters, program);
    }
    return NULL;
}

/* The first of the markers that must start a line and do, or their count. */
static size_t first_at_line_start(const Markers *markers, Str content) {
    size_t best = markers->list.count;
    for (Str line; best && str_split(&content, '\n', &line);) {
        while (line.length && is_space(line.data[0]))
            line = str_from(line, 1);
        if (!line.length || !markers->may_start_line[(uint8_t)line.data[0]])
            continue;
        for (size_t i = 0; i < best; i++) {
            const Marker *marker = &markers->list.items[i];
            if (marker->text.data[0] == line.data[0] && marker->starts_line && str_starts(line, marker->text))
                best = i;
        }
    }
    return best;
}

/* The lines from the first to the last that hold `stem`. */
static Str lines_with(Str content, Str stem) {
    content = str_from(content, str_find(content, stem));
    size_t end = 0;
    for (size_t at; (at = str_find(str_from(content, end), stem)) != NOT_FOUND;)
        end += at + str_before(str_from(content, end + at), '\n').length;
    return str_head(content, end);
}

static const Language *language_by_hints(const Markers *markers, Str content) {
    const Marker *list = markers->list.items;
    const size_t best = first_at_line_start(markers, content);
    const Language *found = best < markers->list.count ? list[best].language : NULL;
    Str stem = NO_STR, lines = NO_STR; /* Markers in a row often start alike, and then one search narrows them all. */
    for (size_t i = 0; i < best; i++) {
        if (list[i].starts_line || list[i].language == found)
            continue;
        if (!str_equal(stem, str_head(list[i].text, STEM_BYTES))) {
            stem = str_head(list[i].text, STEM_BYTES);
            lines = lines_with(content, stem);
        }
        if (str_contains(lines, list[i].text))
            return list[i].language;
    }
    return found;
}

const Language *language_by_content(LanguageGuess guess, Str content) {
    if (guess.named_exactly)
        return guess.language;
    content = str_head(content, LANGUAGE_SAMPLE_BYTES);
    const Language *found = !guess.language || guess.hints != NO_ID ? language_by_shebang(content) : NULL;
    if (!found && guess.hints != NO_ID)
        found = language_by_hints(&tables.hints.items[guess.hints], content);
    return found ? found : guess.language;
}

static bool holds_any(Str text, const StrList *markers) {
    VECTOR_EACH(marker, *markers)
        if (str_contains(text, *marker))
            return true;
    return false;
}

/* Pieces of the text are sampled so closely that one would lie inside any marker. */
static bool holds_other_marker(Str text) {
    if (tables.shortest_other < PIECE_BYTES)
        return holds_any(text, &tables.other_markers);
    for (size_t at = 0; at + PIECE_BYTES <= text.length; at += tables.shortest_other - PIECE_BYTES + 1)
        if (*piece_flag(text.data + at))
            return holds_any(text, &tables.other_markers);
    return false;
}

bool looks_minified(const Language *language, Str content) {
    if (!language || language->kind > LANGUAGE_MARKUP)
        return false;
    content = str_head(content, LANGUAGE_SAMPLE_BYTES);
    size_t allowed = content.length / MINIFIED_LINE_LENGTH;
    for (Str line; allowed && str_split(&content, '\n', &line);)
        allowed--;
    return allowed > 1;
}

bool is_marked_generated(Str content) {
    load();
    buf_set(&tables.lower, STR("\n"));
    buf_add_lower(&tables.lower, str_head(content, MARKER_SAMPLE_BYTES));
    const Str start = buf_str(&tables.lower);
    /* Each line that has the word is searched, with the newline before it. */
    for (Str rest = start; str_contains(rest, USUAL_WORD);) {
        const size_t at = str_find(rest, USUAL_WORD), end = at + str_before(str_from(rest, at), '\n').length;
        if (holds_any(str_from(str_head(rest, end), str_find_last(str_head(rest, at), '\n')), &tables.usual_markers))
            return true;
        rest = str_from(rest, end);
    }
    return holds_other_marker(start);
}
