/* How far into each repository's history one developer has built, merged or reviewed, under any alias. The step "fold"
 * learns from it whose work someone else has built on. A Reach owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_LINK_REACH_H
#define SKILLMILL_DEDUPE_LINK_REACH_H

#include "common/base/strset.h"
#include "dedupe/alias_summary.h"

typedef struct {
    StrSet repos;
    VECTOR(RepoUse) uses;
} Reach;

/* Takes the `repos` of an alias record. */
void reach_add(Reach *reach, const Json *repos);
/* Writes the member `reach` of a link record, and empties it. */
void reach_write(Buf *out, Reach *reach);
void reach_free(Reach *reach);

#endif
