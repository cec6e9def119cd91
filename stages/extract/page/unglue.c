#include "extract/page/unglue.h"

#include "common/base/strset.h"
#include "common/base/text.h"
#include "common/vocab/skills.h"

/* With these costs a known name is cut from the end of an unknown one if it has four letters, and from its middle if
 * it has six. Shorter ones turn up inside other words by chance. */
enum {
    KNOWN_COST = 30,
    UNKNOWN_COST = 20,
    UNKNOWN_BYTE_COST = 9,
    SHORTEST_NAME = 2,
    LONGEST_NAME = 50,
    LONGEST_TEXT = 300
};

typedef struct {
    int cost;
    size_t start; /* of the last piece */
} Split;

static void add_context(StrSet *known, Str context) {
    Buf words = {0}, pair = {0};
    text_add_words(&words, context);
    Str previous = NO_STR;
    for (Str rest = buf_str(&words), word; str_split(&rest, ' ', &word); previous = word) {
        if (word.length > SHORTEST_NAME)
            strset_add(known, word);
        buf_clear(&pair);
        buf_format(&pair, "%.*s-%.*s", STR_ARG(previous), STR_ARG(word));
        strset_add(known, buf_str(&pair));
    }
    buf_free(&words);
    buf_free(&pair);
}

static int cost_of(const StrSet *known, Str piece) {
    const bool may_be_name = piece.length >= SHORTEST_NAME && piece.length <= LONGEST_NAME;
    const Skill *skill = may_be_name ? skill_named(piece) : NULL;
    if (may_be_name && (strset_has(known, piece) || (skill && str_equal(skill->id, piece))))
        return KNOWN_COST;
    if (skill) /* Of two splits into as many names, the one with their usual spellings wins. */
        return KNOWN_COST + 1;
    return UNKNOWN_COST + UNKNOWN_BYTE_COST * (int)MAX(piece.length, (size_t)SHORTEST_NAME);
}

static bool may_cut_at(Str text, size_t at) {
    return !at || at == text.length ||
           (is_letter(text.data[at]) && text.data[at - 1] != '-' && is_ascii(text.data[at - 1]));
}

static void add_pieces(StrList *pieces, Str text, const Split *best) {
    if (!text.length)
        return;
    add_pieces(pieces, str_head(text, best[text.length].start), best);
    VECTOR_PUSH(*pieces, str_from(text, best[text.length].start));
}

void split_glued(StrList *pieces, Str text, Str context) {
    if (text.length > LONGEST_TEXT) {
        VECTOR_PUSH(*pieces, text);
        return;
    }
    StrSet known = {0};
    add_context(&known, context);
    Split *best = allocate_zeroed(text.length + 1, sizeof *best);
    for (size_t end = 1; end <= text.length; end++) {
        best[end].cost = cost_of(&known, str_head(text, end));
        for (size_t start = 1; start < end && may_cut_at(text, end); start++) {
            if (!may_cut_at(text, start))
                continue;
            const int cost = best[start].cost + cost_of(&known, str_from(str_head(text, end), start));
            if (cost < best[end].cost)
                best[end] = (Split){cost, start};
        }
    }
    add_pieces(pieces, text, best);
    free(best);
    strset_free(&known);
}
