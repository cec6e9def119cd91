#include "enrich/time_zone.h"

#include "common/base/json_writer.h"
#include "common/record/work_days.h"
#include "common/vocab/zones.h"

/* People move, so only the latest days count; but one day may be a journey. */
enum { MOST_DAYS = 60, ENOUGH_DAYS = 5, OLDEST_DAYS_AGO = 2 * 365 };
/* Servers and containers keep UTC, so such a day says less, and says nothing against another zone. */
enum { WEIGHT_OF_A_DAY = 5, WEIGHT_OF_A_UTC_DAY = 1 };
/* For their populations, places that change their clocks have had far more developers. */
enum { PRIOR_OF_DAYLIGHT_SAVING = 4 };

typedef struct {
    int64_t weight, prior;
    int64_t days, local_days; /* that it explains; and of those, the ones not at UTC */
    int standard;
    bool has_daylight_saving;
} Fit;

static int latest_first(const void *a, const void *b) {
    const WorkDay *left = a, *right = b;
    return left->day != right->day ? COMPARE(right->day, left->day)
                                   : COMPARE(left->offset_minutes, right->offset_minutes);
}

/* Each day and offset once. They end with the last day that is not at UTC, so that a late change of machine does not
 * hide the zone. */
static WorkDays list_latest_days(const Json *developer) {
    WorkDays all = {0}, latest = {0};
    JSON_EACH(repo, json_get(developer, "repos"))
        add_work_days(&all, repo);
    VECTOR_SORT(all, latest_first);
    VECTOR_EACH(work, all) {
        if (!work->has_offset || (!latest.count && !work->offset_minutes))
            continue;
        if (latest.count == MOST_DAYS ||
            (latest.count >= ENOUGH_DAYS && latest.items[0].day - work->day > OLDEST_DAYS_AGO))
            break;
        if (!latest.count || latest_first(work, &latest.items[latest.count - 1]))
            VECTOR_PUSH(latest, *work);
    }
    VECTOR_FREE(all);
    return latest;
}

static Fit fit_of(const ZoneRules *rules, const WorkDays *days) {
    Fit fit = {0};
    Day latest = 0;
    VECTOR_EACH(work, *days) {
        /* Clocks change within a day, and a day in UTC overlaps two local ones. */
        if (offset_on_day(rules, work->day - 1) != work->offset_minutes &&
            offset_on_day(rules, work->day + 1) != work->offset_minutes)
            continue;
        latest = MAX(latest, work->day);
        fit.days++;
        fit.local_days += work->offset_minutes != 0;
        fit.weight += work->offset_minutes ? WEIGHT_OF_A_DAY : WEIGHT_OF_A_UTC_DAY;
    }
    if (!fit.local_days)
        return (Fit){0};
    fit.standard = standard_offset(rules, latest, &fit.has_daylight_saving);
    fit.prior = rules->population * (fit.has_daylight_saving ? PRIOR_OF_DAYLIGHT_SAVING : 1);
    return fit;
}

typedef struct {
    Fit best;
    bool is_offset_sure, is_daylight_saving_sure; /* all the rules that fit as well agree on it */
} Verdict;

static Verdict judge(const WorkDays *days) {
    Verdict verdict = {{0}};
    for (size_t i = 0; zone_rules_at(i); i++) {
        const Fit fit = fit_of(zone_rules_at(i), days);
        if (fit.weight > verdict.best.weight) {
            verdict = (Verdict){fit, true, true};
        } else if (fit.weight == verdict.best.weight) {
            verdict.is_offset_sure &= fit.standard == verdict.best.standard;
            verdict.is_daylight_saving_sure &= fit.has_daylight_saving == verdict.best.has_daylight_saving;
            if (fit.prior > verdict.best.prior)
                verdict.best = fit;
        }
    }
    return verdict;
}

static void add_reason(Buf *out, const Verdict *verdict, const WorkDays *days) {
    const Fit *fit = &verdict->best;
    buf_add(out, STR("Inferred from the clock offsets of commits on "));
    if (fit->days < (int64_t)days->count)
        buf_format(out, "%lld of ", (long long)fit->days);
    buf_format(out, "%zu day%s up to ", days->count, days->count == 1 ? "" : "s");
    buf_add_month_name(out, days->items[0].day);
    if (!verdict->is_offset_sure)
        buf_add(out, STR("; it may be an hour off, since too few seasons were seen"));
}

static int64_t count_local_days(const WorkDays *days) {
    int64_t count = 0;
    VECTOR_EACH(work, *days)
        count += work->offset_minutes != 0;
    return count;
}

void write_time_zone(Buf *out, const Json *developer) {
    WorkDays days = list_latest_days(developer);
    const Verdict verdict = days.count ? judge(&days) : (Verdict){{0}};
    if (verdict.best.days && verdict.best.local_days * 2 >= count_local_days(&days)) {
        Buf reason = {0};
        add_reason(&reason, &verdict, &days);
        json_open_object(out, "time_zone");
        json_write_int(out, "utc_offset_minutes", verdict.best.standard);
        if (verdict.is_daylight_saving_sure)
            json_write_bool(out, "daylight_saving", verdict.best.has_daylight_saving);
        json_write_int(out, "days", verdict.best.days);
        json_write_str(out, "reason", buf_str(&reason));
        json_close_object(out);
        buf_free(&reason);
    }
    VECTOR_FREE(days);
}
