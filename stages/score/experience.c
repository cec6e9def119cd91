#include "score/experience.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "score/strength.h"
#include "score/years.h"

void write_experience(Buf *out, const Json *developer, Day as_of) {
    MonthRow total = {0};
    JSON_EACH(repo, json_get(developer, "repos")) {
        const MonthRow sum = months_as_of(json_get(repo, "months"), as_of);
        month_row_add(&total, &sum);
    }
    write_years_of_experience(out, developer, as_of);
    json_put_day(out, "first_active", total.first);
    json_put_day(out, "last_active", total.last);
    if (month_row_activities(&total))
        json_write_int(out, "commits", total.counts[ACTIVITY_AUTHOR]);
}

typedef enum { REPUTATION, REACHED, ANSWERS, QUESTIONS, FIGURE_COUNT } Figure;
static const char *const FIGURE_NAMES[FIGURE_COUNT] = {"reputation", "reached", "answers", "questions"};

typedef struct {
    int64_t values[FIGURE_COUNT];
    bool known[FIGURE_COUNT];
} SiteFigures;

static void raise_figure(SiteFigures *site, Figure figure, int64_t value) {
    site->values[figure] = MAX(site->values[figure], bounded_amount(value));
    site->known[figure] = true;
}

/* A site's figures only grow, and what was read may be a part, so the largest stands. Sites add up. */
void write_stackoverflow(Buf *out, const Json *developer, Day as_of) {
    StrSet names = {0};
    VECTOR(SiteFigures) sites = {0};
    JSON_EACH(repo, json_get(developer, "repos")) {
        if (!json_get_flag(repo, "is_site"))
            continue;
        const uint32_t site = strset_add(&names, json_get_str(repo, "repo"));
        const MonthRow total = months_as_of(json_get(repo, "months"), as_of);
        VECTOR_COVER(sites, site);
        raise_figure(&sites.items[site], ANSWERS, total.counts[ACTIVITY_ANSWER]);
        raise_figure(&sites.items[site], QUESTIONS, total.counts[ACTIVITY_QUESTION]);
        if (json_get(repo, "reached"))
            raise_figure(&sites.items[site], REACHED, json_get_int(repo, "reached"));
    }
    JSON_EACH(claim, json_get(developer, "claims")) {
        const Json *figures = json_get(claim, "stackoverflow");
        if (!figures)
            continue;
        const uint32_t site = strset_add(&names, str_or(json_get_str(claim, "site"), STR("stackoverflow.com")));
        VECTOR_COVER(sites, site);
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
            if (json_get(figures, FIGURE_NAMES[figure]))
                raise_figure(&sites.items[site], figure, json_get_int(figures, FIGURE_NAMES[figure]));
    }
    const size_t mark = json_open_object(out, "stackoverflow");
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        int64_t sum = -1;
        VECTOR_EACH(site, sites)
            sum = site->known[figure] ? MAX(sum, 0) + site->values[figure] : sum;
        if (sum >= 0)
            json_write_int(out, FIGURE_NAMES[figure], sum);
    }
    json_put_strs(out, "sites", &names.strings);
    json_close_or_drop(out, mark);
    strset_free(&names);
    VECTOR_FREE(sites);
}

void write_languages(Buf *out, const Json *developer) {
    Tally lines = {0}, commits = {0};
    JSON_EACH(repo, json_get(developer, "repos")) {
        JSON_EACH(language, json_get(repo, "languages")) {
            tally_add(&lines, json_get_str(language, "name"), MAX(1, bounded_amount(json_get_int(language, "lines"))));
            tally_add(&commits, json_get_str(language, "name"),
                      MAX(1, bounded_amount(json_get_int(language, "commits"))));
        }
    }
    tally_rank(&commits);
    json_open_array(out, "languages");
    VECTOR_EACH(language, commits.entries) {
        json_open_object(out, NULL);
        json_write_str(out, "name", language->name);
        json_write_int(out, "commits", language->amount);
        json_write_int(out, "lines", tally_amount(&lines, language->name));
        json_close_object(out);
    }
    json_close_array(out);
    tally_free(&lines);
    tally_free(&commits);
}

void write_yearly_activity(Buf *out, const Json *developer, Day as_of) {
    const int this_year = date_of_day(as_of).year;
    VECTOR(MonthRow) years_ago = {0};
    JSON_EACH(repo, json_get(developer, "repos")) {
        JSON_EACH(item, json_get(repo, "months")) {
            const MonthRow month = month_as_of(item, as_of);
            if (!month.first)
                continue;
            const size_t ago = (size_t)(this_year - date_of_day(month.first).year);
            VECTOR_COVER(years_ago, ago);
            month_row_add(&years_ago.items[ago], &month);
        }
    }
    json_open_array(out, "activity");
    for (size_t ago = years_ago.count; ago--;) {
        if (!years_ago.items[ago].first)
            continue;
        json_open_object(out, NULL);
        json_write_int(out, "year", this_year - (int64_t)ago);
        for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++) {
            const int64_t count = years_ago.items[ago].counts[kind];
            if (count || kind == ACTIVITY_AUTHOR)
                json_write_int(out, ACTIVITY_KINDS[kind].count_key, count);
        }
        json_close_object(out);
    }
    json_close_array(out);
    VECTOR_FREE(years_ago);
}
