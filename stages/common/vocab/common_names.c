#include "common/vocab/common_names.h"

#include "common/base/table.h"
#include "common/vocab/word_list.h"

static struct {
    StrSet given, surnames, short_names;
    VECTOR(Buf) formal_names;
} known;

static void read_nicknames(void *context, const TableRow *row) {
    (void)context;
    for (Str rest = row->cells[1], nickname; str_split(&rest, ',', &nickname);) {
        const uint32_t id = strset_add(&known.short_names, str_trim(nickname));
        VECTOR_COVER(known.formal_names, id);
        buf_format(&known.formal_names.items[id], "%.*s,", STR_ARG(row->cells[0]));
    }
}

static void load(void) {
    if (strset_count(&known.given))
        return;
    word_list_load(&known.given, "common-names", "names", "given");
    word_list_load(&known.surnames, "common-names", "names", "surname");
    table_read("nicknames", "name,nicknames", read_nicknames, NULL);
}

bool is_common_given_name(Str word) {
    load();
    return strset_has(&known.given, word) || strset_has(&known.short_names, word);
}

bool is_common_surname(Str word) {
    load();
    return strset_has(&known.surnames, word);
}

Str formal_names_of(Str given) {
    load();
    const uint32_t id = strset_find(&known.short_names, given);
    return id == NO_ID ? NO_STR : buf_str(&known.formal_names.items[id]);
}
