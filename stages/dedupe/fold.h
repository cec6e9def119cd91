/* The step "fold", sorted by developer id: all of a person's records become one `developer`.
 * It holds what credit.h learns from the links; everything else waits on disk. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_FOLD_H
#define SKILLMILL_DEDUPE_FOLD_H

#include "common/base/sorter.h"
#include "dedupe/credit.h"
#include "dedupe/link/ledger.h"
#include "dedupe/repos.h"

typedef struct {
    Judge judge;
    Spool waiting; /* activities and persons, behind their alias key, until the links are known */
    Sorter sorter;
    Buf key;
} Fold;

void fold_key(Fold *fold, Buf *key, const Record *record);
/* Takes links, activities and persons, in any order. */
void fold_take(Fold *fold, const Record *record);
/* Also frees what it holds. */
void fold_finish(Fold *fold, Repos *repos, const DedupeSettings *settings, Sink sink);

#endif
