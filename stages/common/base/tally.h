/* Sums amounts by name. A Tally owns its names; zero-initialise it. */
#ifndef SKILLMILL_TALLY_H
#define SKILLMILL_TALLY_H

#include "common/base/json.h"
#include "common/base/strset.h"

typedef struct {
    Str name;
    int64_t amount;
} TallyEntry;

typedef struct {
    StrSet names;
    VECTOR(TallyEntry) entries;
    int64_t total;
} Tally;

/* Whatever a record claims, sums of such amounts stay far from overflowing. */
static inline int64_t bounded_amount(int64_t amount) { return MAX(0, MIN(amount, INT32_MAX)); }

void tally_add(Tally *tally, Str name, int64_t amount);
/* Adds an array of {"name", "points"}, each scaled by `weight`. */
void tally_add_json(Tally *tally, const Json *array, double weight);
/* 0 for a name that was never added. Not for a tally that has been ranked. */
int64_t tally_amount(const Tally *tally, Str name);
/* Sorts the entries, largest first and then by name. Nothing may be added afterwards until it is cleared. */
void tally_rank(Tally *tally);
/* Ranks it and writes the first `most` as an array of {"name", "points"}. */
void tally_write(Buf *out, const char *key, Tally *tally, size_t most);
void tally_clear(Tally *tally);
void tally_free(Tally *tally);

#endif
