#include "state/everyday.h"

#include "common/base/table.h"
#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "common/vocab/skills.h"
#include "common/vocab/word_list.h"

enum { SHORTEST_STEM = 3 };

static struct {
    StrSet stems, whole; /* only stems take prefixes and suffixes */
    StrSet prefixes, suffixes, credits;
    Buf text;
} known;

static void add_whole(Str text) {
    buf_clear(&known.text);
    text_add_words(&known.text, text);
    strset_add(&known.whole, buf_str(&known.text));
}

static void read_both_cells(void *context, const TableRow *row) {
    (void)context;
    add_whole(row->cells[0]);
    for (Str rest = row->cells[1], word; str_split(&rest, ',', &word);)
        add_whole(word);
}

static void load(void) {
    if (strset_count(&known.stems))
        return;
    word_list_load(&known.stems, "everyday-words", "words", "word");
    word_list_load(&known.prefixes, "everyday-words", "words", "prefix");
    word_list_load(&known.suffixes, "everyday-words", "words", "suffix");
    word_list_load(&known.credits, "everyday-words", "words", "credit");
    table_read("common-names", "kind,names", read_both_cells, NULL);
    table_read("nicknames", "name,nicknames", read_both_cells, NULL);
    table_read("path-words", "kind,words", read_both_cells, NULL);
    /* Striking what a skill is detected by would lower someone's score. */
    for (uint32_t i = 0; i < skill_count(); i++)
        for (Str rest = skill_at(i)->detectors, detector; str_split(&rest, ',', &detector);)
            add_whole(str_after_last(detector, ':'));
}

/* "pars" for "parse", "runn" for "run", "librari" for "library". */
static bool is_stem(Str stem) {
    if (stem.length < SHORTEST_STEM)
        return false;
    const Str shorter = str_head(stem, stem.length - 1);
    if (strset_has(&known.stems, stem) || (str_ends(shorter, str_tail(stem, 1)) && strset_has(&known.stems, shorter)))
        return true;
    const bool ends_in_i = str_ends(stem, STR("i"));
    buf_set(&known.text, ends_in_i ? shorter : stem);
    buf_add_byte(&known.text, ends_in_i ? 'y' : 'e');
    return strset_has(&known.stems, buf_str(&known.text));
}

static bool is_form_of_stem(Str word) {
    VECTOR_EACH(suffix, known.suffixes.strings) {
        Str stem = word;
        if (str_drop(&stem, *suffix) && is_stem(stem))
            return true;
    }
    return strset_has(&known.stems, word);
}

static bool is_ordinary(Str word) {
    VECTOR_EACH(prefix, known.prefixes.strings) {
        Str rest = word;
        if (str_skip(&rest, *prefix) && rest.length > SHORTEST_STEM && is_form_of_stem(rest))
            return true;
    }
    return is_form_of_stem(word);
}

bool is_everyday_word(Str words) {
    load();
    Buf squashed = {0};
    text_add_squashed(&squashed, words);
    const bool found = strset_has(&known.whole, words) || skill_named(words) ||
                       is_generic_mailbox(buf_str(&squashed)) || is_ordinary(buf_str(&squashed));
    buf_free(&squashed);
    return found;
}

bool is_word_of_credit(Str word) {
    load();
    return strset_has(&known.credits, word);
}
