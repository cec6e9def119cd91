/* A step of `dedupe` takes records, and when they have all come, hands its results on.
 * Steps chain inside one process exactly as they do through a pipe, which is why both give the same bytes. */
#ifndef SKILLMILL_DEDUPE_STEP_H
#define SKILLMILL_DEDUPE_STEP_H

#include "common/base/date.h"
#include "common/record/records.h"

typedef struct {
    bool keep_bots, suggest;
    const char *explain, *overrides, *activities, *paths, *ledger, *new_ledger;
    Day as_of;
} DedupeSettings;

/* Where a step's results go. The line lasts only for the call. */
typedef struct {
    void (*take)(void *context, Str line);
    void *context;
} Sink;

static inline void sink_put(Sink sink, const Buf *record) { sink.take(sink.context, buf_str(record)); }

#endif
