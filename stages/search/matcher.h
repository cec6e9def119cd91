/* Runs a query over a block of profiles, given the postings of each of its terms. A single profile is a block of
 * one, so the database and NDJSON share all of the logic. A Matcher owns what it returns, until its next use. */
#ifndef SKILLMILL_MATCHER_H
#define SKILLMILL_MATCHER_H

#include "search/query.h"

/* Greater is better. Ranks of terms add up; from the highest bits down they hold: minus the skills that are only
 * claimed, the scores, the strength or commits, and what the claims say. */
typedef int64_t Rank;
#define NO_MATCH INT64_MIN

/* The postings of a term in the block at hand. They need last only until the next call. */
typedef Str (*PostingSource)(void *context, const Node *term);

/* What the profile that was matched last has of a term. */
typedef struct {
    const Json *source; /* NULL if nothing */
    uint8_t posting[POSTING_SIZE];
    bool is_topic;
    bool counts; /* it is part of the rank; set by matcher_account */
} Finding;

typedef struct {
    Query *query;
    VECTOR(Rank *) levels; /* a row of ranks for each depth of the tree */
    Finding *findings;     /* by the index of the term */
    TermReader reader;
} Matcher;

Matcher *matcher_new(Query *query);
void matcher_free(Matcher *matcher);

/* Fills the findings, and notes in the query's terms that they occur. The query need not be settled.
 * Returns whether the profile has any of them. */
bool matcher_read(Matcher *matcher, const Json *profile);
/* Notes in the term that it occurs, if there are postings. */
void note_postings(Node *term, Str postings);
/* Settles the query, which all that follows needs. */
void matcher_settle(Matcher *matcher);

const Rank *match_block(Matcher *matcher, size_t rows, PostingSource source, void *context);
Rank match_profile(Matcher *matcher, const Json *profile);
/* Matches the profile, and notes in the findings which terms make up its rank. A topic that does better than
 * the term that it stands for takes over that term's finding. */
void matcher_account(Matcher *matcher, const Json *profile);

#endif
