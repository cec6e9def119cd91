/* Temporary files of sorted lines, and their merging into one order. Add all runs, take all lines back, then free it.
 * Zero-initialise it. */
#ifndef SKILLMILL_RUNS_H
#define SKILLMILL_RUNS_H

#include "common/base/input.h"

typedef struct {
    Input *input;
    Str line;
    int merges; /* how often its lines have been merged already */
} Run;

typedef struct {
    VECTOR(Run) files;
    bool is_merging;
} Runs;

/* Takes over `sorted`, which spool_read gave. */
void runs_add(Runs *runs, Input *sorted);
/* The line lasts until the next call. */
bool runs_next(Runs *runs, Str *line);
void runs_free(Runs *runs);

#endif
