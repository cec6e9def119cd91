/* A query as a tree of conditions on the terms of common/present/terms.h. A Query owns its nodes and their text.
 * Zero-initialise it. */
#ifndef SKILLMILL_QUERY_H
#define SKILLMILL_QUERY_H

#include "common/present/terms.h"

typedef enum {
    NODE_TERM,
    NODE_AND, /* both; their ranks add up */
    NODE_OR,  /* either; the better rank counts */
    NODE_SUM, /* either; their ranks add up */
    NODE_NOT
} NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Node *left, *right;
    /* The rest is for a term. */
    uint32_t index;
    Facet facet;
    Str term, label; /* the label is how results name it */
    bool bounded;    /* a skill's score, or another term's value, must lie from `least` to `most` */
    int64_t least, most;
    bool ranks;
    /* A word that no vocabulary knows is a mistake unless some profile has it, or has the skill
     * that the whole query spells, which is `as_phrase`. */
    bool is_unknown, seen;
    const Node *as_phrase;
    Str typed; /* where it stands in the query */
};

typedef enum {
    RANK_BY_STRENGTH,
    RANK_BY_SCORES,   /* several skills are asked for together */
    RANK_BY_COMMITS,  /* no skill is, but a language or a repository */
    RANK_BY_STRONGEST /* nothing that has a measure is */
} Ranking;

typedef struct {
    Str text;
    Node *root;
    VECTOR(Node *) terms;
    Ranking ranking;
    bool is_job;
    Arena arena;
} Query;

Node *query_term(Query *query, Facet facet, Str value, Str label);
/* Either side may be NULL, and then the other is returned; but NODE_NOT takes only `left`. */
Node *query_join(Query *query, NodeKind kind, Node *left, Node *right);
static inline bool is_skill_term(const Node *node) {
    return node->facet == FACET_SKILL || node->facet == FACET_SPELLING;
}

/* Decides what ranks the matches. `job`, if given, does; the query itself may then be empty. */
void query_finish(Query *query, Node *job);
/* Shows the query with a mark under `place`, and ends the program as wrongly used. */
__attribute__((format(printf, 3, 4), noreturn)) void query_die(const Query *query, Str place, const char *format, ...);
void query_free(Query *query);

#endif
