/* Lists the commits of a repository's branches, through `git rev-list`. Given the graph that an earlier run saved, git
 * walks only what is new, and what the branches reach is worked out here. The History owns its lists. */
#ifndef SKILLMILL_EXTRACT_HISTORY_H
#define SKILLMILL_EXTRACT_HISTORY_H

#include "extract/git/commit.h"
#include "extract/git/tips.h"

typedef struct {
    ObjectId id;
    int64_t time;     /* of committing; 0 if it is known only from the saved graph */
    uint32_t node;    /* in the graph */
    uint32_t depth;   /* the longest line of commits from a root to this one; 0 in a shallow clone */
    bool has_parents; /* false for a root, and at the edge of a shallow clone */
    bool built_site;  /* it is only on a branch such as gh-pages */
    bool is_cached;   /* the earlier run's records of it still hold */
    bool incomplete;  /* some of its objects are missing; the reader sets it */
} ListedCommit;

typedef struct {
    uint32_t first_parent, parent_count, depth;
    int64_t time;
    uint8_t flags, saved_flags;
} CommitNode;

typedef struct {
    Tips tips;                    /* a setting */
    VECTOR(ListedCommit) commits; /* newest first */
    StrSet stale;                 /* the hashes of saved commits whose records no longer hold */
    bool retries;                 /* a setting: saved commits that were incomplete are to be read again */
    StrSet ids;
    VECTOR(CommitNode) nodes;
    VECTOR(uint32_t) parents;
} History;

/* `saved` is from history_save, or empty. After damage, `commits` holds what could be listed. */
void history_list(History *history, ObjectStore *store, Str saved);
/* Git may take a commit's parents from its commit-graph file, which it does not check. */
bool history_agrees(const History *history, const ListedCommit *listed, const Commit *commit);
void history_save(const History *history, Buf *saved);
void history_free(History *history);

#endif
