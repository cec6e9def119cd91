/* Gathers the lasting folders and files that one developer began in one repository. It owns its memory.
 * Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_STARTED_H
#define SKILLMILL_DEDUPE_STARTED_H

#include "common/base/date.h"
#include "dedupe/words/background.h"

typedef struct {
    Str path, commit;
    Day day;
    int64_t files, lines; /* a folder's now, or a file's at its start */
} StartedPart;

typedef struct {
    VECTOR(StartedPart) parts;
    bool made_first_commit;
    Arena arena;
} Started;

/* Takes an author's activity. */
void started_add(Started *started, const Background *background, const Json *commit, Day day, bool earns);
/* Writes the members `made_first_commit` and `started`, and empties it. */
void started_write(Buf *out, Started *started);
void started_free(Started *started);

#endif
