/* A query as a tree of conditions on the terms of common/present/terms.h. A Query owns its nodes and their text.
 * Zero-initialise it.
 *
 * What some words mean depends on the profiles: "eager mode" is one topic if anybody has that. So the parser leaves
 * choices in the tree, a scan notes which of their terms occur, and query_settle takes them out before any matching. */
#ifndef SKILLMILL_QUERY_H
#define SKILLMILL_QUERY_H

#include "common/present/terms.h"

typedef enum {
    NODE_TERM,
    NODE_AND, /* both; their ranks add up */
    NODE_OR,  /* either; the better rank counts */
    NODE_SUM, /* either; their ranks add up */
    NODE_NOT,
    NODE_CHOICE /* `left` if some profile has a term of `decider`, else `right`; either may be NULL */
} NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Node *left, *right, *decider;
    /* The rest is for a term. */
    uint32_t index;
    Facet facet;
    Str term, label; /* the label is how results name it */
    bool bounded;    /* a skill's score, or another term's value, must lie from `least` to `most` */
    int64_t least, most;
    bool decides; /* it is in the decider of a choice */
    bool in_use;  /* it is in the tree that the choices left */
    bool ranks;
    bool seen, observed; /* some profile has it; and as more than a claim */
    /* Of a topic: the skill or word that it is another way to match. Results show the better of the two, once. */
    const Node *stands_for;
    /* A word that no vocabulary knows is a mistake unless some profile has it, or a topic that stands for it. */
    bool is_unknown;
    const Node *phrase; /* the quoted phrase of which it is a word */
    Str typed;          /* where it stands in the query */
};

typedef enum {
    RANK_BY_STRENGTH,
    RANK_BY_SCORES,   /* several skills are asked for together */
    RANK_BY_COMMITS,  /* no skill is, but a language or a repository */
    RANK_BY_STRONGEST /* nothing that has a measure is */
} Ranking;

/* A condition on a fact that perhaps no profile has (absent_facts.h). */
typedef struct {
    Facet facet;
    size_t fact;
    Str value;
    bool is_known;
} Filter;

typedef struct {
    Str text;
    Node *root, *job; /* one may be NULL; query_settle joins the job to the root */
    VECTOR(Node *) terms, deciders;
    VECTOR(Filter) filters;
    size_t implied_count; /* the terms that are only other readings of what was typed */
    Ranking ranking;
    bool is_job, has_negation, is_settled;
    Arena arena;
} Query;

Node *query_term(Query *query, Facet facet, Str value, Str label);
/* Either side may be NULL, and then the other is returned; but NODE_NOT takes only `left`. */
Node *query_join(Query *query, NodeKind kind, Node *left, Node *right);
Node *query_choice(Query *query, Node *decider, Node *if_found, Node *otherwise);

static inline bool has_score(const Node *term) {
    return term->facet == FACET_SKILL || term->facet == FACET_SPELLING || term->facet == FACET_TOPIC;
}
/* Whether results give an account of it. */
static inline bool is_asked_for(const Node *term) { return term->ranks && !term->stands_for; }
/* Whether the profiles so far bring it about. A skill that is only claimed leaves room for its topics. */
static inline bool is_found(const Node *term) { return term->facet == FACET_SKILL ? term->observed : term->seen; }

/* Whether further profiles could still change a choice. */
bool query_is_open(const Query *query);
/* Makes the choices, and decides what ranks the matches. A job, if there is one, does. */
void query_settle(Query *query);
/* Shows the query with a mark under `place`, and ends the program as wrongly used. */
__attribute__((format(printf, 3, 4), noreturn)) void query_die(const Query *query, Str place, const char *format, ...);
/* Ends the program in that way if the query has too many terms. */
void query_check_size(const Query *query, Str place);
void query_free(Query *query);

#endif
