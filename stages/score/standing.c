#include "score/standing.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "common/present/wording.h"
#include "score/phrases.h"

/* Every rule looks at a window of two years. A maintainer is a present one for a year after the last sign. */
enum { WINDOW_MONTHS = 24, MONTHS_STILL_PRESENT = 12 };
/* Where pull requests are squashed, git does not say who merged them, and a steady, senior author stands in. */
enum { STEADY_MONTHS = 15, TENURE_MONTHS = 36, SENIOR_RANK = 10, LEAST_AUTHORS = 20, LANDED_BY_OTHERS_ONE_IN = 5 };
/* Someone who once landed others' work has not stepped down while they go on committing in this many months. */
enum { MONTHS_OF_GOING_ON = 6 };
enum { CHANGES_CARRIED_PER_PULL = 10, DAYS_UNTIL_CARRIED = 365 };
enum { CORE_MONTHS = 12, CORE_WORK = 50, CORE_RANK = 3, CORE_ONE_IN = 10, REGULAR_MONTHS = 3, REGULAR_WORK = 5 };

typedef enum { NO_STANDING, OCCASIONAL, REGULAR, CORE, FORMER_MAINTAINER, MAINTAINER } Standing;

static const char *const STANDING_NAMES[] = {[OCCASIONAL] = "occasional",
                                             [REGULAR] = "regular",
                                             [CORE] = "core",
                                             [FORMER_MAINTAINER] = "former maintainer",
                                             [MAINTAINER] = "maintainer"};

/* What maintainers do for others, by the list of a repo_work that counts it. */
typedef struct {
    const char *key, *verb, *noun;
    int64_t least_people, least_months;
    bool is_done_by_anyone_who_rebases;
} Duty;

static const Duty DUTIES[] = {
    {"merged", "merged", "pull request", .least_people = 3, .least_months = 3},
    {"committed", "committed", "change", .least_people = 3, .least_months = 3, .is_done_by_anyone_who_rebases = true},
    {"squashed", "co-authored", "pull request", .least_people = 7, .least_months = 6},
};

/* The months up to and with that of `end`. */
typedef struct {
    Day end;
    int months;
} Window;

static bool is_within(Day day, Window window) {
    return day > 0 && day <= window.end && month_of_day(window.end) - month_of_day(day) < window.months;
}

static Day day_of_row(const Json *row) { return (Day)MIN(bounded_amount(json_int(json_first(row))), INT32_MAX / 2); }

typedef struct {
    int64_t changes, people, months;
    Day first, last;
} Service;

/* A row is a day, a number of changes, and the numbers of their authors. */
static Service service_in(const Json *rows, Window window) {
    Service service = {0};
    StrSet people = {0};
    JSON_EACH(row, rows) {
        const Day day = day_of_row(row);
        if (!is_within(day, window))
            continue;
        const Json *changes = json_next(row, json_first(row));
        service.changes += bounded_amount(json_int(changes));
        service.first = service.months++ ? MIN(service.first, day) : day;
        service.last = MAX(service.last, day);
        for (const Json *person = json_next(row, changes); person; person = json_next(row, person))
            strset_add(&people, json_source(person));
    }
    service.people = strset_count(&people);
    strset_free(&people);
    return service;
}

/* Where others merge someone's pull requests, the changes that they committed were only carried in those. */
static bool fulfils(const Json *repo, const Duty *duty, const Service *service, Window window, Day as_of) {
    if (service->people < duty->least_people || service->months < duty->least_months)
        return false;
    if (!duty->is_done_by_anyone_who_rebases)
        return true;
    /* A change keeps the date on which it was written, and the pull request that carries it comes later. */
    const Day later = MIN(window.end + DAYS_UNTIL_CARRIED, as_of);
    const Window wider = {later, window.months + month_of_day(later) - month_of_day(window.end)};
    return service_in(json_get(repo, "had_merged"), wider).changes * CHANGES_CARRIED_PER_PULL < service->changes;
}

/* The latest window that fulfils the duty; empty if none does. */
static Service latest_service(const Json *repo, const Duty *duty, Day as_of) {
    const Json *rows = json_get(repo, duty->key);
    const Window present = {as_of, WINDOW_MONTHS};
    Service latest = service_in(rows, present);
    if (fulfils(repo, duty, &latest, present, as_of))
        return latest;
    latest = (Service){0};
    JSON_EACH(row, rows) {
        const Window window = {MIN(day_of_row(row), as_of), WINDOW_MONTHS};
        const Service service = service_in(rows, window);
        if (service.last > latest.last && fulfils(repo, duty, &service, window, as_of))
            latest = service;
    }
    return latest;
}

typedef struct {
    MonthRow total;
    int64_t months, months_with_commits;
} Work;

/* Issues and comments are no part of it. Where only a forge was read, pull requests stand for the commits. */
static int64_t amount_of(const MonthRow *row) {
    const int64_t *counts = row->counts;
    return MAX(counts[ACTIVITY_AUTHOR], counts[ACTIVITY_PULL] + counts[ACTIVITY_MERGE]) + counts[ACTIVITY_COAUTHOR] +
           counts[ACTIVITY_REVIEW];
}

static Work work_in(const Json *repo, Window window) {
    Work work = {0};
    JSON_EACH(item, json_get(repo, "months")) {
        if (!is_within(day_of_row(item), window))
            continue;
        const MonthRow row = month_row_read(item);
        month_row_add(&work.total, &row);
        work.months += amount_of(&row) > 0;
        work.months_with_commits += row.counts[ACTIVITY_AUTHOR] > 0;
    }
    work.total.last = MIN(work.total.last, window.end);
    return work;
}

static bool is_recent(Day day, Day as_of) { return is_within(day, (Window){as_of, MONTHS_STILL_PRESENT + 1}); }

/* Their own changes still go in, and nobody else is seen to land them. */
static bool is_landing_unseen(const Json *repo, const Work *recent, Day as_of) {
    const Window window = {as_of, WINDOW_MONTHS};
    const int64_t merged = service_in(json_get(repo, "had_merged"), window).changes,
                  committed = service_in(json_get(repo, "had_committed"), window).changes;
    return is_recent(recent->total.last, as_of) &&
           merged * LANDED_BY_OTHERS_ONE_IN <= recent->total.counts[ACTIVITY_PULL] &&
           committed * LANDED_BY_OTHERS_ONE_IN <= recent->total.counts[ACTIVITY_AUTHOR];
}

static int64_t rank_of(const Json *repo) {
    return json_get_flag(repo, "has_history") && !json_get_flag(repo, "shallow") ? json_get_int(repo, "rank") : 0;
}

static bool ranks_within(const Json *repo, int64_t places) { return rank_of(repo) > 0 && rank_of(repo) <= places; }

static bool is_senior(const Json *repo, const Work *all, const Work *recent, Day as_of) {
    return recent->months_with_commits >= STEADY_MONTHS && recent->total.counts[ACTIVITY_PULL] >= STEADY_MONTHS &&
           ranks_within(repo, SENIOR_RANK) && json_get_int(repo, "repo_authors") >= LEAST_AUTHORS &&
           month_of_day(as_of) - month_of_day(all->total.first) >= TENURE_MONTHS;
}

/* By their busiest two years, so that work does not shrink to "occasional" by being over. */
static Standing standing_by_amount(const Json *repo, const Work *all, Day as_of) {
    const bool is_main_author = ranks_within(repo, CORE_RANK) &&
                                all->total.counts[ACTIVITY_AUTHOR] * CORE_ONE_IN >= json_get_int(repo, "repo_commits");
    Standing best = OCCASIONAL;
    JSON_EACH(row, all->months >= REGULAR_MONTHS ? json_get(repo, "months") : NULL) {
        const Work work = work_in(repo, (Window){MIN(day_of_row(row), as_of), WINDOW_MONTHS});
        const bool is_regular = work.months >= REGULAR_MONTHS && amount_of(&work.total) >= REGULAR_WORK;
        if ((is_regular && is_main_author) || (work.months >= CORE_MONTHS && amount_of(&work.total) >= CORE_WORK))
            return CORE;
        best = is_regular ? REGULAR : best;
    }
    return best;
}

typedef enum { BY_AMOUNT, BY_DUTY, BY_GOING_ON, BY_SENIORITY } Ground;

typedef struct {
    Standing standing;
    Ground ground;
    const Duty *duty; /* the one that they did last, if any */
    Service service;
    Work all, recent;
} Verdict;

static Verdict concluded(Verdict verdict, Standing standing, Ground ground) {
    verdict.standing = standing;
    verdict.ground = ground;
    return verdict;
}

static Verdict judge(const Json *repo, Day as_of) {
    Verdict verdict = {.all = work_in(repo, (Window){as_of, INT32_MAX}),
                       .recent = work_in(repo, (Window){as_of, WINDOW_MONTHS})};
    if (!month_row_activities(&verdict.all.total) || str_is(json_get_str(repo, "repo"), "(others)"))
        return verdict;
    if (is_uncorroborated(repo))
        return concluded(verdict, standing_by_amount(repo, &verdict.all, as_of), BY_AMOUNT);
    for (const Duty *duty = DUTIES; duty < DUTIES + COUNT_OF(DUTIES); duty++) {
        const Service service = latest_service(repo, duty, as_of);
        if (service.last > verdict.service.last) {
            verdict.service = service;
            verdict.duty = duty;
        }
        if (is_recent(service.last, as_of))
            return concluded(verdict, MAINTAINER, BY_DUTY);
    }
    if (verdict.duty)
        verdict.service = service_in(json_get(repo, verdict.duty->key), (Window){verdict.service.last, INT32_MAX});
    const bool is_unseen = is_landing_unseen(repo, &verdict.recent, as_of);
    if (is_unseen && verdict.duty && verdict.recent.months_with_commits >= MONTHS_OF_GOING_ON)
        return concluded(verdict, MAINTAINER, BY_GOING_ON);
    if (is_unseen && is_senior(repo, &verdict.all, &verdict.recent, as_of))
        return concluded(verdict, MAINTAINER, BY_SENIORITY);
    if (verdict.duty)
        return concluded(verdict, FORMER_MAINTAINER, BY_DUTY);
    return concluded(verdict, standing_by_amount(repo, &verdict.all, as_of), BY_AMOUNT);
}

static void add_counted(Buf *out, int64_t count, const char *noun) {
    buf_add_grouped(out, count);
    buf_format(out, " %s%s", noun, count == 1 ? "" : "s");
}

static void add_service(Buf *out, const Verdict *verdict) {
    const Service *service = &verdict->service;
    buf_format(out, "%s ", verdict->duty->verb);
    add_counted(out, service->changes, verdict->duty->noun);
    buf_format(out, " by %lld other people", (long long)service->people);
    add_span(out, &(MonthRow){service->first, service->last});
}

static void add_reason(Buf *out, const Verdict *verdict, const Json *repo) {
    const long long recent_months = verdict->recent.months_with_commits;
    switch (verdict->ground) {
    case BY_DUTY:
        add_service(out, verdict);
        buf_add(out, verdict->standing == FORMER_MAINTAINER ? STR(", and few or none since") : NO_STR);
        break;
    case BY_GOING_ON:
        add_service(out, verdict);
        buf_format(out, ", and has commits in %lld of the last %d months; nobody else is seen to land those",
                   recent_months, WINDOW_MONTHS);
        break;
    case BY_SENIORITY:
        buf_format(out, "a leading author since %d, with commits in %lld of the last %d months",
                   date_of_day(verdict->all.total.first).year, recent_months, WINDOW_MONTHS);
        buf_add(out, STR("; nobody else is seen to land those"));
        break;
    case BY_AMOUNT:
        buf_add(out, verdict->all.months ? STR("work in ") : STR("no commits, pull requests or reviews"));
        if (verdict->all.months)
            add_counted(out, verdict->all.months, "month");
        buf_add(out, STR(", last seen in "));
        buf_add_month_name(out, verdict->all.total.last);
        if (rank_of(repo) && json_get_int(repo, "repo_authors") == 1)
            buf_add(out, STR("; the only author"));
        break;
    }
}

void write_standing(Buf *out, const Json *repo, Day as_of) {
    const Verdict verdict = judge(repo, as_of);
    if (verdict.standing != NO_STANDING) {
        Buf reason = {0};
        buf_add(&reason, STR("inferred: "));
        add_reason(&reason, &verdict, repo);
        json_write_str(out, "standing", str_of(STANDING_NAMES[verdict.standing]));
        json_write_str(out, "standing_reason", buf_str(&reason));
        buf_free(&reason);
    }
    if (rank_of(repo) > 0) {
        json_write_int(out, "rank", rank_of(repo));
        json_put_value(out, "repo_authors", json_get(repo, "repo_authors"));
    }
    json_put_value(out, "listed_in", json_get(repo, "listed_in"));
    json_put_value(out, "listed_as_former_in", json_get(repo, "listed_as_former_in"));
}

static void add_projects(Buf *out, Str opening, const ShortList *projects, size_t count) {
    if (!count)
        return;
    add_list(out, opening, projects);
    if (count > projects->count)
        buf_format(out, ", among %zu projects", count);
    buf_add(out, STR(" (inferred from the history)."));
}

/* A summary has no room to put the project's own word beside ours, so it is silent where the two disagree. */
static bool is_gainsaid(const Json *repo, Standing standing) {
    if (json_get(repo, "listed_in"))
        return standing == FORMER_MAINTAINER;
    return json_get(repo, "listed_as_former_in") && standing == MAINTAINER;
}

void add_maintained_projects(Buf *out, const Contributions *contributions, Day as_of) {
    ShortList present = {ITEMS_PER_LIST}, former = {ITEMS_PER_LIST};
    size_t counts[MAINTAINER + 1] = {0};
    VECTOR_EACH(contribution, *contributions) {
        const Standing standing = judge(contribution->repo, as_of).standing;
        if (is_gainsaid(contribution->repo, standing))
            continue;
        counts[standing]++;
        if (standing >= FORMER_MAINTAINER)
            short_list_add(standing == MAINTAINER ? &present : &former, contribution->name);
    }
    add_projects(out, STR(" Maintainer of "), &present, counts[MAINTAINER]);
    add_projects(out, STR(" Former maintainer of "), &former, counts[FORMER_MAINTAINER]);
}
