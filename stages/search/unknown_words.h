/* The words of a query that no vocabulary knows. If no profile has one either, it was mistyped. */
#ifndef SKILLMILL_UNKNOWN_WORDS_H
#define SKILLMILL_UNKNOWN_WORDS_H

#include "search/query.h"
#include "search/suggest.h"

typedef struct {
    const Node *term;
    Suggester suggester;
} UnknownWord;

typedef struct {
    const Query *query;
    VECTOR(UnknownWord) list;
    Redactor redactor;
} UnknownWords;

UnknownWords unknown_words_of(const Query *query);
bool unknown_words_remain(const UnknownWords *unknown);
/* These offer, as suggestions, what some profile has. */
void unknown_words_offer_skill(UnknownWords *unknown, Str id, Str name);
void unknown_words_offer_topic(UnknownWords *unknown, Str text);
void unknown_words_offer_profile(UnknownWords *unknown, const Json *profile);
/* Ends the program if no profile had one of the words, and frees them otherwise. */
void unknown_words_check(UnknownWords *unknown);

#endif
