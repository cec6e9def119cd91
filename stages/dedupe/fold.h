/* The step "fold", sorted by developer id: all of a person's records become one `developer`.
 * It holds what credit.h and roster.h learn from the links; everything else waits on disk. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_FOLD_H
#define SKILLMILL_DEDUPE_FOLD_H

#include "common/base/sorter.h"
#include "dedupe/credit.h"
#include "dedupe/link/ledger.h"
#include "dedupe/path_stream.h"
#include "dedupe/people/teamwork.h"
#include "dedupe/repos.h"

typedef struct {
    Judge judge;
    Teamwork teamwork;
    Spool waiting; /* activities and persons, behind their alias key, until the links are known */
    PathStream paths;
    Sorter sorter;
    Buf key;
} Fold;

void fold_learn_link(Fold *fold, const Json *link);
/* Appends nothing for an interaction of someone who is no alias, as a committer may be. */
void fold_key(Fold *fold, Buf *key, const Record *record);
/* Takes links, activities, interactions and persons, in any order. */
void fold_take(Fold *fold, const Record *record);
/* Also frees what it holds. */
void fold_finish(Fold *fold, Repos *repos, const DedupeSettings *settings, Sink sink);

#endif
