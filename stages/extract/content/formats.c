#include "extract/content/formats.h"

#include "common/base/glob.h"
#include "common/base/strset.h"
#include "common/base/table.h"
#include "extract/content/keyed_line.h"

typedef enum { AT_ANY_DEPTH, IN_TOP_MAPPING, IN_TOP_LIST } Level;

/* One way in which a key can show a sign. */
typedef struct {
    Level level;
    Str value; /* a pattern; empty for any */
    uint32_t sign;
} KeyChoice;

typedef struct {
    StrList texts;
    bool is_reversed;
    uint64_t shown_in; /* the number of the last file with a key that shows it */
} Sign;

typedef struct {
    Str format;
    StrList paths;
    uint32_t first_sign, sign_count;
} Rule;

typedef VECTOR(KeyChoice) KeyChoices;
typedef VECTOR(Rule) Rules;

static struct {
    VECTOR(Rules) by_language;
    VECTOR(bool) has_keys; /* by language */
    VECTOR(Sign) signs;
    StrSet keys; /* "word." stands for every key that starts so */
    VECTOR(KeyChoices) choices;
    uint64_t file_number;
    Arena arena;
} tables;

static void add_key_choice(Str choice, uint32_t sign) {
    const Level level = str_skip(&choice, STR("^"))   ? IN_TOP_MAPPING
                        : str_skip(&choice, STR("-")) ? IN_TOP_LIST
                                                      : AT_ANY_DEPTH;
    Str key = str_before(choice, '=');
    const Str value = str_from(choice, key.length + 1);
    str_drop(&key, STR("*"));
    const uint32_t id = strset_add(&tables.keys, key);
    VECTOR_COVER(tables.choices, id);
    VECTOR_PUSH(tables.choices.items[id], (KeyChoice){level, value, sign});
}

/* Returns whether a key can show it. */
static bool add_sign(Str text) {
    Sign sign = {.is_reversed = str_skip(&text, STR("!"))};
    bool has_keys = false;
    for (Str choice; str_split(&text, '|', &choice);) {
        if (str_skip(&choice, STR("~"))) {
            VECTOR_PUSH(sign.texts, table_text_with_spaces(&tables.arena, choice));
        } else {
            add_key_choice(choice, (uint32_t)tables.signs.count);
            has_keys = true;
        }
    }
    VECTOR_PUSH(tables.signs, sign);
    return has_keys;
}

static void read_rule(void *context, const TableRow *row) {
    (void)context;
    Rule rule = {row->cells[0], .first_sign = (uint32_t)tables.signs.count};
    Buf pattern = {0};
    for (Str rest = row->cells[2], path; str_split(&rest, ',', &path);) {
        buf_set(&pattern, STR("**/"));
        buf_add(&pattern, str_trim(path));
        VECTOR_PUSH(rule.paths, str_copy(&tables.arena, buf_str(&pattern)));
    }
    buf_free(&pattern);
    bool has_keys = false;
    for (Str rest = row->cells[3], sign; str_split(&rest, ' ', &sign); rule.sign_count++)
        has_keys |= add_sign(sign);
    for (Str rest = row->cells[1], name; str_split(&rest, ',', &name);) {
        const Language *language = language_named(str_trim(name));
        if (!language)
            table_die(row, "unknown language '%.*s'", STR_ARG(name));
        VECTOR_PUSH(tables.by_language.items[language->index], rule);
        tables.has_keys.items[language->index] |= has_keys;
    }
}

static void note_key(Str key, Str value, Level level) {
    const uint32_t id = strset_find(&tables.keys, key);
    if (id == NO_ID)
        return;
    VECTOR_EACH(choice, tables.choices.items[id])
        if ((choice->level == AT_ANY_DEPTH || choice->level == level) &&
            (!choice->value.length || glob_match(choice->value, value)))
            tables.signs.items[choice->sign].shown_in = tables.file_number;
}

/* The first key says where the top is, and whether it is a list. */
static void note_keys(Str sample) {
    KeyedLine first = {0}, keyed;
    for (Str line; str_split(&sample, '\n', &line);) {
        if (!read_keyed_line(line, &keyed))
            continue;
        if (!first.key.length)
            first = keyed;
        Level level = AT_ANY_DEPTH;
        if (keyed.column == first.column)
            level = first.starts_item ? IN_TOP_LIST : IN_TOP_MAPPING;
        note_key(keyed.key, keyed.value, level);
        const size_t dot = level == IN_TOP_LIST ? str_find_byte(keyed.key, '.') : NOT_FOUND;
        if (dot != NOT_FOUND)
            note_key(str_head(keyed.key, dot + 1), keyed.value, level);
    }
}

static bool has_signs(const Rule *rule, Str sample) {
    for (uint32_t i = 0; i < rule->sign_count; i++) {
        const Sign *sign = &tables.signs.items[rule->first_sign + i];
        bool is_shown = sign->shown_in == tables.file_number;
        VECTOR_EACH(text, sign->texts)
            is_shown = is_shown || str_contains(sample, *text);
        if (is_shown == sign->is_reversed)
            return false;
    }
    return true;
}

/* Looking for the pattern's first letters spares most paths the slower match. */
static bool has_path(const Rule *rule, Str path) {
    VECTOR_EACH(pattern, rule->paths) {
        const Str start = str_before(str_before(str_from(*pattern, strlen("**/")), '*'), '[');
        if ((!start.length || str_contains(path, start)) && glob_match(*pattern, path))
            return true;
    }
    return !rule->paths.count;
}

void find_formats(const Language *language, Str path, Str content, StrList *formats) {
    if (!tables.by_language.count) {
        VECTOR_COVER(tables.by_language, language_count());
        VECTOR_COVER(tables.has_keys, language_count());
        table_read("file-formats", "format,languages,paths,signs", read_rule, NULL);
    }
    formats->count = 0;
    if (!language)
        return;
    const Str sample = str_head(content, FORMAT_SAMPLE_BYTES);
    tables.file_number++;
    if (tables.has_keys.items[language->index])
        note_keys(sample);
    VECTOR_EACH(rule, tables.by_language.items[language->index])
        if (has_signs(rule, sample) && has_path(rule, path) && !str_list_has(formats, rule->format))
            VECTOR_PUSH(*formats, rule->format);
}
