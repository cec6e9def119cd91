#include "search/unknown_words.h"

#include "search/fields.h"

UnknownWords unknown_words_of(const Query *query) {
    UnknownWords unknown = {query};
    VECTOR_EACH(term, query->terms)
        if ((*term)->is_unknown)
            VECTOR_PUSH(unknown.list, (UnknownWord){*term, suggester_for((*term)->typed)});
    return unknown;
}

/* The topic for a word is the term after it. */
static const Node *topic_of(const Query *query, const Node *word) {
    const Node *next = word->index + 1 < query->terms.count ? query->terms.items[word->index + 1] : NULL;
    return next && next->stands_for == word ? next : NULL;
}

static bool remains(const Query *query, const UnknownWord *word) {
    const bool may_be_used = query->is_settled ? word->term->in_use : !word->term->decides;
    const Node *topic = topic_of(query, word->term);
    return may_be_used && !word->term->seen && !(topic && topic->seen);
}

bool unknown_words_remain(const UnknownWords *unknown) {
    VECTOR_EACH(word, unknown->list)
        if (remains(unknown->query, word))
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

void unknown_words_offer_topic(UnknownWords *unknown, Str text) {
    text = redact_text(&unknown->redactor, text);
    VECTOR_EACH(word, unknown->list)
        if (topic_of(unknown->query, word->term))
            suggester_offer_topic(&word->suggester, text);
}

void unknown_words_offer_profile(UnknownWords *unknown, const Json *profile) {
    JSON_EACH(skill, json_get(profile, "skills"))
        unknown_words_offer_skill(unknown, json_get_str(skill, "id"), json_get_str(skill, "name"));
    JSON_EACH(topic, json_get(profile, "topics"))
        unknown_words_offer_topic(unknown, json_get_str(topic, "text"));
}

/* A quoted phrase that is near some name was more likely mistyped as a whole. */
static UnknownWord *word_to_blame(UnknownWords *unknown, UnknownWord *word) {
    VECTOR_EACH(phrase, unknown->list) {
        if (phrase->term != word->term->phrase)
            continue;
        suggester_offer_vocabulary(&phrase->suggester);
        return phrase->suggester.count ? phrase : word;
    }
    return word;
}

static void report(const Query *query, UnknownWord *word) {
    const bool is_skill = word->term->facet == FACET_SPELLING;
    const char *kind = topic_of(query, word->term) ? "skill or topic" : "skill";
    Buf advice = {0};
    (is_skill ? suggester_offer_vocabulary : offer_field_names)(&word->suggester);
    buf_add_suggestions(&advice, &word->suggester);
    if (!advice.length)
        buf_add(&advice, is_skill ? STR("; a person is found with name: or login:") : STR("; --help lists the fields"));
    query_die(query, word->term->typed, "unknown %s '%.*s'%s", is_skill ? kind : "field", STR_ARG(word->term->typed),
              buf_c_string(&advice));
}

void unknown_words_check(UnknownWords *unknown) {
    VECTOR_EACH(word, unknown->list)
        if (remains(unknown->query, word))
            report(unknown->query, word_to_blame(unknown, word));
    VECTOR_EACH(word, unknown->list)
        suggester_free(&word->suggester);
    redactor_free(&unknown->redactor);
    VECTOR_FREE(unknown->list);
}
