#include "common/present/cover.h"

#include "common/vocab/weights.h"

bool is_still_active(Day last, Day as_of) { return last && as_of - last <= DAYS_OF_BEING_ACTIVE; }

bool can_take_over(double strength, double other) {
    return strength >= MIN(REAL_STRENGTH, other * COVER_OF_A_SMALL_PART) && strength >= other * LEAST_COVER;
}

static bool leads(Holder a, Holder b) {
    return a.strength != b.strength ? a.strength > b.strength : a.person < b.person;
}

void cover_offer(Cover *cover, Holder holder) {
    if (holder.strength <= 0)
        return;
    if (!holder.is_active) {
        cover->inactive = leads(holder, cover->inactive) ? holder : cover->inactive;
    } else if (leads(holder, cover->active[0])) {
        cover->active[1] = cover->active[0];
        cover->active[0] = holder;
    } else if (leads(holder, cover->active[1])) {
        cover->active[1] = holder;
    }
}

Verdict cover_verdict(const Cover *cover) {
    const double best = cover->active[0].strength, former = cover->inactive.strength;
    if (former >= REAL_STRENGTH && !can_take_over(best, former))
        return COVER_ORPHANED;
    if (best < REAL_STRENGTH)
        return COVER_SLIGHT;
    return can_take_over(cover->active[1].strength, best) ? COVER_SHARED : COVER_ONE_PERSON;
}

const char *verdict_name(Verdict verdict) {
    static const char *const NAMES[] = {[COVER_SLIGHT] = "slight",
                                        [COVER_ORPHANED] = "orphaned",
                                        [COVER_ONE_PERSON] = "one person",
                                        [COVER_SHARED] = "shared"};
    return NAMES[verdict];
}

Holder cover_keeper(const Cover *cover) {
    return cover_verdict(cover) == COVER_ORPHANED ? cover->inactive : cover->active[0];
}

Holder cover_next(const Cover *cover) { return cover->active[cover_verdict(cover) == COVER_ORPHANED ? 0 : 1]; }
