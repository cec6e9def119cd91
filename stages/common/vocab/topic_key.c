#include "common/vocab/topic_key.h"

#include "common/base/text.h"

/* Shorter words that end in "s" are mostly abbreviations: "tls" is no plural of "tl". */
enum { SHORTEST_PLURAL = 4 };

static size_t singular_length(Str word) {
    if (word.length < SHORTEST_PLURAL)
        return word.length;
    if (str_ends(word, STR("sses")) || str_ends(word, STR("xes")) || str_ends(word, STR("shes")) ||
        str_ends(word, STR("tches")) || str_ends(word, STR("nches")))
        return word.length - 2;
    const bool is_plural = str_ends(word, STR("s")) && !is_one_of(word.data[word.length - 2], "si");
    return word.length - is_plural;
}

void buf_add_topic_key(Buf *out, Str text) {
    const size_t start = out->length;
    text_add_squashed(out, text);
    const Str word = str_from(buf_str(out), start);
    out->length = start + singular_length(word);
    /* "policies" and "cookies" cannot be told apart, so "cookie" ends as "policy" does. */
    if (out->length - start >= SHORTEST_PLURAL && str_ends(buf_str(out), STR("ie")))
        out->data[--out->length - 1] = 'y';
}
