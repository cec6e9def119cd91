/* Cuts a commit's subject down to the runs of words that may say what was built: "Add an eager mode for the JIT (#12)"
 * leaves "eager mode" and "JIT". A PhraseCutter owns its working memory; zero-initialise it. */
#ifndef SKILLMILL_NORMALIZE_PHRASES_H
#define SKILLMILL_NORMALIZE_PHRASES_H

#include "common/record/redact.h"
#include "common/vocab/subject_words.h"

typedef struct {
    Buf phrases; /* words as spelled, with a space between words and a comma between runs */
    Buf key;
    Redactor redactor;
    size_t run_start;
    Str joiner; /* waits for a telling word */
    WordWorth last_worth, best_worth;
    bool starts_clause, in_credit;
} PhraseCutter;

/* What it returns lasts until the next call. */
Str cut_into_phrases(PhraseCutter *cutter, Str subject);
void phrase_cutter_free(PhraseCutter *cutter);

#endif
