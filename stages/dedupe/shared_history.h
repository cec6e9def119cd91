/* What the histories of one project's repositories show of each other: what they all share, and who went on from
 * there in each. Commits wait on disk; only those of projects with several repositories come back into memory.
 * Zero-initialise a SharedHistory. */
#ifndef SKILLMILL_DEDUPE_SHARED_HISTORY_H
#define SKILLMILL_DEDUPE_SHARED_HISTORY_H

#include "common/base/json.h"
#include "common/base/output.h"

/* The base of a project is the commits that most of its repositories hold. Their authors are its regulars. */
typedef struct {
    int64_t later_commits;      /* those that are not in the base, */
    int64_t regulars_commits;   /* and how many of them are by regulars, */
    int64_t regulars;           /* and by how many */
    int64_t owners_commits;     /* later commits by someone who is called as the repository's owner is */
    bool has_main_author;       /* the base's busiest author is among those regulars */
    bool has_newcomer_as_owner; /* such an owner is no regular */
    bool has_base;
} Continuation;

typedef struct {
    Spool commits;
} SharedHistory;

/* Where the caller's entry for a repository ended up. `project` is NO_ID if no other history is in it. */
typedef struct {
    uint32_t repo, project;
} RepoPlace;

/* Takes an author's activity from git. */
void shared_history_add(SharedHistory *history, uint32_t entry, const Json *commit);
/* `places` is by entry, and `continuations`, which starts zeroed, by repository. Also frees the history. */
void shared_history_finish(SharedHistory *history, const RepoPlace *places, Continuation *continuations);

#endif
