/* Finds the names nearest to a mistyped one. A Suggester owns copies of the few that it keeps. */
#ifndef SKILLMILL_SUGGEST_H
#define SKILLMILL_SUGGEST_H

#include "common/base/str.h"

enum { SUGGESTION_LIMIT = 3 };

typedef struct {
    size_t distance; /* twice the edits, and one more for a topic */
    Buf name;
} Suggestion;

typedef struct {
    Buf wanted, key;
    Suggestion best[SUGGESTION_LIMIT + 1];
    size_t count;
} Suggester;

Suggester suggester_for(Str typed);
/* `name` is suggested if `spelling` is near. The result does not depend on the order of the offers. */
void suggester_offer(Suggester *suggester, Str spelling, Str name);
/* A topic comes after a name that is as near: people's commits are full of words that are nearly anything. */
void suggester_offer_topic(Suggester *suggester, Str text);
void suggester_offer_vocabulary(Suggester *suggester);
/* "; did you mean 'a' or 'b'?", or nothing. */
void buf_add_suggestions(Buf *out, const Suggester *suggester);
void suggester_free(Suggester *suggester);

#endif
