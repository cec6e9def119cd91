#include "common/vocab/topic_key.h"

#include "common/base/text.h"

/* Shorter words that end in "s" are mostly abbreviations: "tls" is no plural of "tl". */
enum { SHORTEST_PLURAL = 4 };

size_t singular_length(Str word) {
    if (word.length < SHORTEST_PLURAL)
        return word.length;
    if (word.length > SHORTEST_PLURAL && str_drop(&word, STR("ies")))
        return word.length;
    if (word.length > SHORTEST_PLURAL && str_ends(word, STR("y")) && !is_one_of(word.data[word.length - 2], "aeou"))
        return word.length - 1;
    if (str_ends(word, STR("sses")) || str_ends(word, STR("xes")) || str_ends(word, STR("shes")) ||
        str_ends(word, STR("tches")) || str_ends(word, STR("nches")))
        return word.length - 2;
    const bool is_plural = str_ends(word, STR("s")) && !is_one_of(word.data[word.length - 2], "si");
    return word.length - is_plural;
}

void buf_add_topic_key(Buf *out, Str text) {
    const size_t start = out->length;
    text_add_squashed(out, text);
    out->length = start + singular_length(str_from(buf_str(out), start));
}
