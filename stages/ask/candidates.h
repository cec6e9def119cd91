/* People as they gain weight from the places and pairs that a question is about, each with the reasons that weigh
 * most. It owns its memory, but borrows the reasons' subjects. Zero-initialise it. */
#ifndef SKILLMILL_ASK_CANDIDATES_H
#define SKILLMILL_ASK_CANDIDATES_H

#include "ask/run.h"
#include "common/base/strset.h"

enum { REASONS_KEPT = 3 };

typedef struct {
    Str subject; /* a path, or the name of the author */
    bool is_of_author;
    int64_t commits, coauthored, reviews, landed;
    Day last;
    double merit;
} Reason;

typedef struct {
    Str id;
    double weight;
    Reason reasons[REASONS_KEPT];
    Person person; /* these three are set by candidate_load */
    Day last_in_repo;
    bool is_active;
} Candidate;

typedef struct {
    StrSet ids;
    VECTOR(Candidate) list;
} Candidates;

void candidates_add(Candidates *candidates, Str id, double weight, Reason reason);
/* Heaviest first. Nothing may be added afterwards. */
void candidates_rank(Candidates *candidates);
void candidate_load(Candidate *candidate, Run *run, Str repo);
void buf_add_reasons(Buf *out, const Candidate *candidate);
void candidates_free(Candidates *candidates);

#endif
