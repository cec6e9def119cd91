#include "common/vocab/languages.h"

#include "common/base/strset.h"
#include "common/base/table.h"

static const char *const KIND_NAMES[LANGUAGE_KIND_COUNT] = {"code", "markup", "build", "data", "prose"};

static VECTOR(Language) languages;
static StrSet names;

static void read_language(void *context, const TableRow *row) {
    (void)context;
    LanguageKind kind = 0;
    while (kind < LANGUAGE_KIND_COUNT && !str_is(row->cells[1], KIND_NAMES[kind]))
        kind++;
    if (kind == LANGUAGE_KIND_COUNT)
        table_die(row, "the kind must be code, markup, build, data or prose");
    const uint32_t index = strset_add(&names, row->cells[0]);
    VECTOR_COVER(languages, index);
    languages.items[index] =
        (Language){row->cells[0], kind, row->cells[2], row->cells[3], row->cells[4], row->cells[5], index};
}

uint32_t language_count(void) {
    if (!languages.count)
        table_read("languages", "name,kind,extensions,filenames,interpreters,imports", read_language, NULL);
    return (uint32_t)languages.count;
}

const Language *language_at(uint32_t index) { return index < language_count() ? &languages.items[index] : NULL; }

const Language *language_named(Str name) { return language_count() ? language_at(strset_find(&names, name)) : NULL; }
