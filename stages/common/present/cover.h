/* Whether a folder or a skill rests on one active person (docs/code.md). A Cover keeps the few holders that decide
 * that. Zero-initialise it. */
#ifndef SKILLMILL_COVER_H
#define SKILLMILL_COVER_H

#include "common/base/date.h"

typedef struct {
    uint32_t person; /* the caller's number for them; of equals, the lower leads */
    double strength; /* 0 for nobody */
    Day last;
    bool is_active;
} Holder;

typedef enum { COVER_SLIGHT, COVER_ORPHANED, COVER_ONE_PERSON, COVER_SHARED } Verdict;

typedef struct {
    Holder active[2], inactive; /* the strongest */
} Cover;

/* Whether someone last seen on that day, who has not left, still counts. */
bool is_still_active(Day last, Day as_of);
/* Whether that strength is enough to take over from someone with the other. */
bool can_take_over(double strength, double other);
void cover_offer(Cover *cover, Holder holder);
Verdict cover_verdict(const Cover *cover);
const char *verdict_name(Verdict verdict);
/* Whom it rests on, or rested on if it is orphaned; and the best active person after them. */
Holder cover_keeper(const Cover *cover);
Holder cover_next(const Cover *cover);

#endif
