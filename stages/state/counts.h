/* What a stage read, wrote and rejected, as --stats and the manifest have it. */
#ifndef SKILLMILL_STATE_COUNTS_H
#define SKILLMILL_STATE_COUNTS_H

#include "common/base/document.h"

typedef struct {
    int64_t in, out, rejected;
} Counts;

/* All 0 for NULL. */
static inline Counts counts_of(const json_t *stage) {
    return (Counts){document_get_int(stage, "in"), document_get_int(stage, "out"), document_get_int(stage, "rejected")};
}

static inline void counts_add(Counts *total, Counts more) {
    total->in += more.in;
    total->out += more.out;
    total->rejected += more.rejected;
}

/* An entry of the manifest's `stages`, which the caller owns. */
static inline json_t *describe_counts(const char *stage, Counts counts) {
    json_t *entry = document_object();
    document_set_str(entry, "stage", str_of(stage));
    document_set_int(entry, "in", counts.in);
    document_set_int(entry, "out", counts.out);
    document_set_int(entry, "rejected", counts.rejected);
    return entry;
}

#endif
