/* The second half of the step "things", sorted by pull request, question, event or change. Copies merge; a review
 * inherits its pull request's work and an answer its question's tags; a change that is there under several hashes
 * is marked as same_change.h says. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_JOINS_H
#define SKILLMILL_DEDUPE_JOINS_H

#include "dedupe/group.h"
#include "dedupe/step.h"

typedef struct {
    Sorter sorter;
    Buf key;
} Joins;

/* Appends what the activity is about: its commit, pull request, issue, event or post. */
void buf_add_thing(Buf *key, const Json *activity, ActivityKind kind);
void joins_key(Buf *key, const Record *record);
void joins_take(Joins *joins, const Record *record);
/* Also frees what it holds. */
void joins_finish(Joins *joins, Sink sink);

#endif
