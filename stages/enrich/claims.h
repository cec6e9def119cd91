/* One person's claims, ranked from the most trusted to the least, and the disagreements found among them.
 * Claims borrow from the developer record; `arena` owns any text made while they are settled. */
#ifndef SKILLMILL_ENRICH_CLAIMS_H
#define SKILLMILL_ENRICH_CLAIMS_H

#include "common/base/json.h"
#include "common/base/strset.h"

typedef struct {
    const Json *json;
    Str source;
    Str date; /* its own, or the earliest that it can have */
    size_t indirectness;
} Claim;

typedef struct {
    const char *field;
    Str kept, other, source;
} Conflict;

typedef struct {
    VECTOR(Claim) ranked;
    VECTOR(Conflict) conflicts;
    StrSet conflict_keys;
    Arena arena;
} Claims;

Claims claims_read(const Json *developer);
/* Notes a conflict, unless its field already has one whose other value has the same `key`. */
void claims_add_conflict(Claims *claims, Conflict conflict, Str key);
void claims_write_conflicts(Buf *out, const Claims *claims);
void claims_free(Claims *claims);

#endif
