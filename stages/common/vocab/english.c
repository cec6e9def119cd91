#include "common/vocab/english.h"

#include "common/vocab/word_list.h"

enum { SHORTEST_STEM = 3 };

static struct {
    StrSet stems, prefixes, suffixes;
    Buf text;
} known;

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

bool is_plain_english(Str word) {
    if (!strset_count(&known.stems)) {
        word_list_load(&known.stems, "everyday-words", "words", "word");
        word_list_load(&known.prefixes, "everyday-words", "words", "prefix");
        word_list_load(&known.suffixes, "everyday-words", "words", "suffix");
    }
    VECTOR_EACH(prefix, known.prefixes.strings) {
        Str rest = word;
        if (str_skip(&rest, *prefix) && rest.length > SHORTEST_STEM && is_form_of_stem(rest))
            return true;
    }
    return is_form_of_stem(word);
}
