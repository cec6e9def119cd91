#include "score/gloss.h"

#include "common/vocab/subject_words.h"

enum { LONGEST_GLOSS = 120, SHORTEST_CUT_GLOSS = 25, WORDS_OF_A_NAME = 7 };

static Str first_sentence(Str text) {
    for (size_t i = SHORTEST_CUT_GLOSS; i + 2 < text.length; i++)
        if (is_one_of(text.data[i], ".!") && text.data[i + 1] == ' ' && !is_lower(text.data[i + 2]) &&
            text.data[i - 2] != '.')
            return str_head(text, i);
    while (text.length && is_one_of(text.data[text.length - 1], ".!: "))
        text.length--;
    return text;
}

static void add_without_asides(Buf *out, Str text) {
    size_t depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        depth += text.data[i] == '(';
        if (!depth && !str_starts(str_from(text, i), STR(" (")))
            buf_add_byte(out, text.data[i]);
        depth -= depth && text.data[i] == ')';
    }
}

static bool is_article(Str word) {
    return str_equal_any_case(word, STR("a")) || str_equal_any_case(word, STR("an")) ||
           str_equal_any_case(word, STR("the"));
}

/* "Mill is a compiler" leaves "a compiler", and "The Mill project aims to compile" leaves "aims to compile". */
static Str without_subject(Str sentence, Buf *scratch) {
    Str rest = sentence, word;
    const size_t after_aside = str_find(sentence, STR(", is "));
    if (after_aside != NOT_FOUND && str_ends(str_before(sentence, ' '), STR(",")))
        return str_from(sentence, after_aside + strlen(", is "));
    bool is_in_name = true;
    for (size_t i = 0; i < WORDS_OF_A_NAME && str_split(&rest, ' ', &word) && word.length; i++) {
        const WordFacts facts = facts_of_spelling(word, scratch);
        if (i && str_is(word, "is") && is_article(str_before(rest, ' ')))
            return rest;
        const bool is_verb = is_lower(word.data[0]) && str_ends(word, STR("s")) && (facts.is_verb || facts.is_opening);
        if (i && is_in_name && is_verb)
            return str_from(sentence, (size_t)(word.data - sentence.data));
        if (facts.ends_clause || (facts.is_preposition && !str_is(word, "for")))
            break;
        const bool starts_a_phrase = !i && is_article(word) && word.length < strlen("the");
        is_in_name &= !starts_a_phrase && (!i || !is_lower(word.data[0]) || facts.worth == WORD_VAGUE);
    }
    return sentence;
}

/* At the last clause that fits, else before the last preposition. Nothing if neither leaves a whole thought. */
static Str shortened(Str text, Buf *scratch) {
    if (text.length <= LONGEST_GLOSS)
        return text;
    size_t before_clause = 0, before_preposition = 0;
    for (Str rest = text, word; str_split(&rest, ' ', &word) && word.data - text.data <= LONGEST_GLOSS;) {
        const size_t at = (size_t)(word.data - text.data);
        const WordFacts facts = facts_of_spelling(word, scratch);
        if (at > SHORTEST_CUT_GLOSS && facts.ends_clause)
            before_clause = at;
        else if (at > SHORTEST_CUT_GLOSS && facts.is_preposition)
            before_preposition = at;
    }
    text = str_trim(str_head(text, before_clause ? before_clause : before_preposition));
    str_drop(&text, STR(","));
    return text;
}

void add_glossed_name(Buf *out, Str repo, Str description) {
    Buf plain = {0}, scratch = {0};
    add_without_asides(&plain, description);
    const Str sentence = first_sentence(buf_str(&plain));
    const Str gloss = shortened(without_subject(sentence, &scratch), &scratch);
    buf_add(out, repo);
    if (gloss.length) {
        const Str first_word = str_before(gloss, ' ');
        const bool lost_its_subject = gloss.data != sentence.data && str_ends(first_word, STR("s"));
        buf_add(out, lost_its_subject ? STR(" (which ") : STR(" ("));
        const size_t lowered = is_article(first_word) ? 1 : 0;
        buf_add_lower(out, str_head(gloss, lowered));
        buf_add(out, str_from(gloss, lowered));
        buf_add_byte(out, ')');
    }
    buf_free(&plain);
    buf_free(&scratch);
}
