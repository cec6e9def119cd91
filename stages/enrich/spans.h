/* Stretches of time at one organisation. A Span borrows its texts; the caller frees a list. */
#ifndef SKILLMILL_ENRICH_SPANS_H
#define SKILLMILL_ENRICH_SPANS_H

#include "common/base/date.h"
#include "enrich/names.h"

/* For an end that is not known. */
enum { OPEN_START = INT32_MIN + 1, OPEN_END = INT32_MAX - 1 };

typedef struct {
    Name company;    /* empty where a source says that they had no employer */
    Day first, last; /* both included */
    Str source;
    bool is_academic;
    Str domains;  /* of an inferred one, with commas between */
    int64_t days; /* on which those were seen */
} Span;

typedef VECTOR(Span) Spans;

#endif
