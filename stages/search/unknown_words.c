#include "search/unknown_words.h"

#include "search/fields.h"

UnknownWords unknown_words_of(const Query *query) {
    UnknownWords unknown = {query};
    VECTOR_EACH(term, query->terms)
        if ((*term)->is_unknown)
            VECTOR_PUSH(unknown.list, (UnknownWord){*term, suggester_for((*term)->typed)});
    return unknown;
}

static bool remains(const UnknownWord *word) {
    return !word->term->seen && !(word->term->as_phrase && word->term->as_phrase->seen);
}

bool unknown_words_remain(const UnknownWords *unknown) {
    VECTOR_EACH(word, unknown->list)
        if (remains(word))
            return true;
    return false;
}

void unknown_words_offer_skill(UnknownWords *unknown, Str id, Str name) {
    if (skill_with_id(id))
        return;
    VECTOR_EACH(word, unknown->list) {
        if (word->term->facet != FACET_SPELLING)
            continue;
        suggester_offer(&word->suggester, str_after_last(id, ':'), id);
        suggester_offer(&word->suggester, name, id);
    }
}

static void report(const Query *query, UnknownWord *word) {
    const bool is_skill = word->term->facet == FACET_SPELLING;
    Buf advice = {0};
    (is_skill ? suggester_offer_vocabulary : offer_field_names)(&word->suggester);
    buf_add_suggestions(&advice, &word->suggester);
    if (!advice.length)
        buf_add(&advice, is_skill ? STR("; a person is found with name: or login:") : STR("; --help lists the fields"));
    query_die(query, word->term->typed, "unknown %s '%.*s'%s", is_skill ? "skill" : "field", STR_ARG(word->term->typed),
              buf_c_string(&advice));
}

void unknown_words_check(UnknownWords *unknown) {
    VECTOR_EACH(word, unknown->list) {
        if (remains(word))
            report(unknown->query, word);
        suggester_free(&word->suggester);
    }
    VECTOR_FREE(unknown->list);
}
