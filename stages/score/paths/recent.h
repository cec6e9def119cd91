/* A count of changes that favours the last months, and in which a series of one day is little more than one change.
 * Days must come in order. Zero-initialise it. */
#ifndef SKILLMILL_SCORE_RECENT_H
#define SKILLMILL_SCORE_RECENT_H

#include "common/base/date.h"
#include "common/base/json_writer.h"
#include "common/vocab/weights.h"

typedef struct {
    double total;
    Day day;
    int32_t on_that_day;
} Recent;

/* Undated work, with day 0, adds nothing. */
static inline void recent_add(Recent *recent, Day day, Day as_of, double weight) {
    recent->on_that_day = day == recent->day ? recent->on_that_day + 1 : 1;
    recent->day = day;
    const double part = recent->on_that_day == 1 ? 1 : REST_OF_A_SERIES / recent->on_that_day;
    recent->total += day ? weight * part * exp2((day - as_of) / RECENT_HALF_LIFE_DAYS) : 0;
}

static inline void put_recent(Buf *out, const char *key, const Recent *recent) {
    enum { DECIMALS = 3 };
    if (recent->total >= LEAST_RECENT)
        json_write_real(out, key, recent->total, DECIMALS);
}

#endif
