/* Whether an activity's work earns, and whether it is corroborated: someone else merged, reviewed or built on it, or
 * its repository has outside use or is vouched for. Only the links tell who is someone else, so the Judge learns them
 * all: a table from alias to developer, and the two people who have built furthest in each repository.
 * It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_CREDIT_H
#define SKILLMILL_DEDUPE_CREDIT_H

#include "common/base/strset.h"
#include "common/record/activity_kinds.h"
#include "dedupe/link/ledger.h"

typedef struct {
    DeveloperId id;
    bool is_bot;
} KnownDeveloper;

/* The two largest values that different developers have. */
typedef struct {
    int64_t values[2];
    DeveloperId first;
} Leaders;

typedef struct {
    Leaders by_depth, by_time;
} Builders;

typedef struct {
    StrSet alias_keys, repos;
    VECTOR(KnownDeveloper) developer_of_alias;
    VECTOR(Builders) builders; /* by repository */
} Judge;

typedef struct {
    bool is_repeat; /* another copy of the change earns in its place */
    bool is_corroborated;
} Credit;

void judge_learn_link(Judge *judge, const Json *link);
/* NULL if no link lists the alias. */
const KnownDeveloper *judge_developer_of(const Judge *judge, Str alias_key);
Credit judge_activity(const Judge *judge, const Json *activity, ActivityKind kind, Str developer);
void judge_free(Judge *judge);

#endif
