/* Finds and numbers the terms that may be topics: "RedfishPowerState" has "redfish", "power", "redfish power" and
 * "power state", and is one itself. Terms owns its memory and the text that it returns, until it is cleared.
 * Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_TERMS_H
#define SKILLMILL_DEDUPE_TERMS_H

#include "common/base/strset.h"
#include "common/vocab/subject_words.h"

typedef VECTOR(uint32_t) TermList;

typedef struct {
    Str text; /* in lower case */
    bool is_phrase;
    uint64_t last_list; /* that had it */
} Term;

typedef struct {
    StrSet keys, paths;
    VECTOR(Term) terms;
    TermList of_paths, path_ends; /* the terms of each known path, one path after another */
    uint64_t lists;
    Str previous_piece;
    WordWorth previous_worth;
    Arena arena;
    Buf key, text;
} Terms;

/* Each replaces `found` with distinct terms. The first returns its own copy of the path. */
Str terms_of_path(Terms *terms, Str path, TermList *found);
void terms_of_phrases(Terms *terms, Str phrases, TermList *found);
static inline Str term_text(const Terms *terms, uint32_t term) { return terms->terms.items[term].text; }
static inline bool term_is_phrase(const Terms *terms, uint32_t term) { return terms->terms.items[term].is_phrase; }
void terms_clear(Terms *terms);
void terms_free(Terms *terms);

#endif
