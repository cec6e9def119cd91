/* What a person can have done. Records give it as an activity's `role`; in the code, a role is always a job.
 * The table is constant. */
#ifndef SKILLMILL_ACTIVITY_KINDS_H
#define SKILLMILL_ACTIVITY_KINDS_H

#include "common/base/json.h"

/* Stored developer records list their counts in this order, and dedupe sorts the activities of one thing by it.
 * So a new kind goes last. Code asks the table what a kind is like, and never compares two kinds by size. */
typedef enum {
    ACTIVITY_AUTHOR,
    ACTIVITY_COAUTHOR,
    ACTIVITY_PULL,
    ACTIVITY_MERGE,
    ACTIVITY_REVIEW,
    ACTIVITY_PUSH,
    ACTIVITY_ISSUE,
    ACTIVITY_COMMENT,
    ACTIVITY_ANSWER,
    ACTIVITY_QUESTION,
    ACTIVITY_KIND_COUNT
} ActivityKind;

typedef struct {
    const char *one, *many;
} Noun;

typedef struct {
    const char *name;
    const char *count_key;  /* what a profile calls the number of them */
    Noun noun, short_noun;  /* for prose, and for lists where that differs */
    const char *number_key; /* the member that numbers the thing that was done, */
    const char *text_key;   /* and the one that names it when there is no number; either may be NULL */
    bool is_on_site;        /* a Stack Exchange site rather than a repository */
    bool is_authorship;     /* of a commit, whose work it shares in every source */
    bool is_shared;         /* several people can do it to one thing, but not the thing's own author */
    bool inherits_work;     /* from its pull request or question */
    bool is_inherited_from;
} ActivityKindFacts;

extern const ActivityKindFacts ACTIVITY_KINDS[ACTIVITY_KIND_COUNT];

/* ACTIVITY_KIND_COUNT if the record has no known `role`. */
ActivityKind activity_kind_of(const Json *activity);
/* The member that says where it was done. */
static inline const char *activity_place_key(ActivityKind kind) {
    return ACTIVITY_KINDS[kind].is_on_site ? "site" : "repo";
}
/* The number of its pull request, issue or post, and its commit or event. Each is 0 or empty if it has none. */
int64_t activity_number(const Json *activity, ActivityKind kind);
Str activity_text_id(const Json *activity, ActivityKind kind);
/* Whether it is only what the message of someone else's commit says. */
bool activity_is_trailer(const Json *activity, ActivityKind kind);
Noun activity_short_noun(ActivityKind kind);

#endif
