#include "enrich/schools.h"

#include "common/base/table.h"

static struct {
    bool loaded;
    NameMap by_spelling, degree_levels;
    StrSet top_keys;
    Arena arena;
} known;

static void add_school(void *context, const TableRow *row) {
    (void)context;
    if (!row->cells[0].length)
        table_die(row, "the school has no name");
    name_map_set(&known.by_spelling, name_key(&known.arena, row->cells[0]), row->cells[0]);
    name_map_set_list(&known.by_spelling, row->cells[1], row->cells[0]);
}

static Str canonical_name(Arena *arena, Str text) { return name_map_get(&known.by_spelling, name_key(arena, text)); }

static void add_top_school(void *context, const TableRow *row) {
    const bool *is_replaced = context;
    if (!canonical_name(&known.arena, row->cells[0]).length)
        add_school(NULL, row);
    if (row->is_users == *is_replaced)
        strset_add(&known.top_keys, name_key(&known.arena, canonical_name(&known.arena, row->cells[0])));
}

static void add_degree(void *context, const TableRow *row) {
    (void)context;
    name_map_set_list(&known.degree_levels, row->cells[1], row->cells[0]);
}

static void load_schools(void) {
    if (known.loaded)
        return;
    known.loaded = true;
    bool is_replaced = table_has_users_file("top-schools");
    table_read("schools", "name,aliases", add_school, NULL);
    table_read("top-schools", "name", add_top_school, &is_replaced);
    table_read("degrees", "level,spellings", add_degree, NULL);
}

/* "Name (Other name)" is one school if both halves are. The second half may also be a campus far away. */
static Str canonical_name_of_halves(Arena *arena, Str text) {
    const Str first = canonical_name(arena, str_before(text, '('));
    return str_equal(first, canonical_name(arena, str_after_last(text, '('))) ? first : NO_STR;
}

Name school_named(Arena *arena, Str text) {
    load_schools();
    const Str name = str_or(canonical_name(arena, text), canonical_name_of_halves(arena, text));
    text = str_or(name, cleaned(arena, text));
    return (Name){text, name_key(arena, text)};
}

bool is_top_school(Name school) { return school.key.length && strset_has(&known.top_keys, school.key); }

Name degree_named(Arena *arena, Str text) {
    enum { LONGEST_SPELLING = 32 };
    load_schools();
    const Str words = words_of(arena, text);
    Str level = NO_STR;
    for (size_t end = MIN(words.length, LONGEST_SPELLING); end && !level.length; end--)
        if (end == words.length || words.data[end] == ' ')
            level = name_map_get(&known.degree_levels, name_key(arena, str_head(words, end)));
    return (Name){cleaned(arena, text), str_or(level, words)};
}
