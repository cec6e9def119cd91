/* The readings of a query that involve topics: for a skill, a bare word, and words side by side. Nodes belong to the
 * query. */
#ifndef SKILLMILL_TOPICS_H
#define SKILLMILL_TOPICS_H

#include "search/fields.h"

/* One of the conditions that must all hold. */
typedef struct {
    Node *node;
    Condition condition;
    bool is_word;      /* it may be part of a phrase */
    bool is_negated;   /* `node` is the negation of the word */
    bool follows_word; /* only spaces part it from the one before */
} Factor;

typedef VECTOR(Factor) Factors;

/* The skill, and where they apply the topics of its names. `condition` may be NULL. */
Node *skill_node(Query *query, const Skill *skill, const Condition *condition);
/* For text that names no curated skill: an open skill or a topic, or else its words. With the field "topic", only
 * topics. */
Node *phrase_node(Query *query, const Condition *condition);
/* All of the factors, with each two words read as one phrase if some profile has that. */
Node *join_factors(Query *query, const Factors *factors);

#endif
