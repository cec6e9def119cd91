/* The first half of the step "things", sorted by commit hash: copies of a commit merge, under the repository most
 * likely to be the upstream, and its co-authors, reviewers and pull request get a copy of its work.
 * Everything else only gets its repository's present name and project. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_COPIES_H
#define SKILLMILL_DEDUPE_COPIES_H

#include "dedupe/group.h"
#include "dedupe/step.h"

typedef struct {
    Sorter commits;
    Spool others;
    Buf key;
} Copies;

void copies_key(Buf *key, const Record *record);
void copies_take(Copies *copies, const Record *record);
/* Also frees what it holds. */
void copies_finish(Copies *copies, Repos *repos, Sink sink);

#endif
