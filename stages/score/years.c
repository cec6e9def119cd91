#include "score/years.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "score/claimed.h"

enum { LONGEST_SILENCE_DAYS = 2 * 365 + 1, DAYS_PER_FOUR_YEARS = 4 * 365 + 1 };

/* Not what others' commits say of them, nor talk about code. */
static const ActivityKind OWN_WORK[] = {ACTIVITY_AUTHOR, ACTIVITY_PULL, ACTIVITY_MERGE, ACTIVITY_PUSH, ACTIVITY_ANSWER};

static bool has_own_work(const MonthRow *month) {
    for (size_t i = 0; i < COUNT_OF(OWN_WORK); i++)
        if (month->counts[OWN_WORK[i]])
            return true;
    return false;
}

static int by_first_day(const void *a, const void *b) {
    return COMPARE(((const MonthRow *)a)->first, ((const MonthRow *)b)->first);
}

int64_t years_seen(const Json *developer, Day as_of) {
    VECTOR(MonthRow) months = {0};
    JSON_EACH(repo, json_get(developer, "repos")) {
        JSON_EACH(row, json_get(repo, "months")) {
            const MonthRow month = month_as_of(row, as_of);
            if (month.first && has_own_work(&month))
                VECTOR_PUSH(months, month);
        }
    }
    if (!months.count)
        return NOT_MEASURED;
    VECTOR_SORT(months, by_first_day);
    int64_t days = 1;
    Day reached = months.items[0].first;
    VECTOR_EACH(month, months) {
        const Day start = month->first - reached > LONGEST_SILENCE_DAYS ? month->first : reached;
        days += MAX(0, month->last - start);
        reached = MAX(reached, month->last);
    }
    VECTOR_FREE(months);
    return days * 4 / DAYS_PER_FOUR_YEARS;
}

typedef struct {
    Month start, end; /* the end is not included */
} Period;

static int by_start(const void *a, const void *b) {
    return COMPARE(((const Period *)a)->start, ((const Period *)b)->start);
}

int64_t years_in_positions(const Json *developer, Day as_of) {
    VECTOR(Period) periods = {0};
    JSON_EACH(position, json_get(developer, "positions")) {
        const Str end_text = json_get_str(position, "end");
        const Day start = day_of_partial_date(json_get_str(position, "start")),
                  end = end_text.length ? day_of_partial_date(end_text) : as_of;
        /* "Mar 2021" as an end includes March. */
        if (start && end)
            VECTOR_PUSH(periods,
                        (Period){month_of_day(start),
                                 MIN(month_of_day(end) + (end_text.length == strlen("YYYY-MM")), month_of_day(as_of))});
    }
    VECTOR_SORT(periods, by_start);
    int64_t months = 0;
    Month reached = 0;
    VECTOR_EACH(period, periods) {
        months += MAX(0, period->end - MAX(period->start, reached));
        reached = MAX(reached, period->end);
    }
    const int64_t years = periods.count ? months / 12 : NOT_MEASURED;
    VECTOR_FREE(periods);
    return years;
}

static int64_t figure_of(const Json *claim, const char *key) {
    return claim ? bounded_amount(json_get_int(claim, key)) : NOT_MEASURED;
}

void write_years_of_experience(Buf *out, const Json *developer, Day as_of) {
    const Json *claim = largest_claim(developer, "years_coding");
    const int64_t seen = years_seen(developer, as_of), claimed = figure_of(claim, "years_coding");
    /* The repositories at hand are seldom all of a career, so a longer claim is no contradiction. */
    if (MAX(seen, claimed) != NOT_MEASURED) {
        json_write_int(out, "years_coding", MAX(seen, claimed));
        json_put_str(out, "years_coding_source", seen >= claimed ? STR("activity") : json_get_str(claim, "source"));
    }
    int64_t employed = years_in_positions(developer, as_of);
    if (employed == NOT_MEASURED)
        employed = figure_of(largest_claim(developer, "years_employed"), "years_employed");
    if (employed != NOT_MEASURED)
        json_write_int(out, "years_employed", employed);
}
