#include "dedupe/repo_totals.h"

#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "dedupe/words/change_words.h"
#include "dedupe/words/highlights.h"

enum { AREAS_KEPT = 6, MOST_SKILLS = 5000 };

static void write_evidence(Buf *out, const Json *activity, ActivityKind kind, const MonthRow *row, Str why) {
    buf_clear(out);
    json_open_object(out, NULL);
    json_put_str(out, "commit", json_get_str(activity, "commit"));
    json_put_int(out, "pull", json_get_int(activity, "pull"));
    json_put_int(out, "post", json_get_int(activity, "post"));
    json_write_str(out, "role", str_of(ACTIVITY_KINDS[kind].name));
    json_put_day(out, "date", row->first);
    json_put_str(out, "subject", text_head(json_get_str(activity, "subject"), LONGEST_QUOTED_SUBJECT));
    json_write_str(out, "why", str_or(why, STR("?")));
    json_write_int(out, "points", row->points);
    json_close_object(out);
}

/* The slot for new evidence of that merit, or NULL if it is not among the best. */
static Evidence *make_room(SkillEvidence *evidence, double merit) {
    size_t place = EVIDENCE_PER_SKILL;
    while (place && merit > evidence->best[place - 1].merit)
        place--;
    if (place == EVIDENCE_PER_SKILL)
        return NULL;
    const Buf spare = evidence->best[EVIDENCE_PER_SKILL - 1].json;
    memmove(&evidence->best[place + 1], &evidence->best[place], (EVIDENCE_PER_SKILL - 1 - place) * sizeof(Evidence));
    evidence->best[place] = (Evidence){merit, spare};
    return &evidence->best[place];
}

static int64_t earned(const Json *item, double weight) {
    return (int64_t)((double)bounded_amount(json_get_int(item, "points")) * weight + 0.5);
}

void write_earned_work(Buf *out, const Json *work, double weight) {
    if (!work)
        return;
    json_open_object(out, "work");
    json_write_int(out, "points", earned(work, weight));
    json_put_str(out, "kind", json_get_str(work, "kind"));
    const size_t mark = json_open_array(out, "skills");
    JSON_EACH(skill, json_get(work, "skills")) {
        json_open_object(out, NULL);
        json_copy_members(out, skill, KEYS("points"));
        json_write_int(out, "points", earned(skill, weight));
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    json_close_object(out);
}

static void add_skills(RepoTotals *totals, const Json *activity, ActivityKind kind, double weight, MonthEntry entry) {
    const double recency = recency_of(entry.row.first);
    JSON_EACH(item, json_get(json_get(activity, "work"), "skills")) {
        const Str id = json_get_str(item, "id");
        entry.row.points = earned(item, weight);
        const bool is_open = str_find_byte(id, ':') != NOT_FOUND;
        if (!entry.row.points || !id.length ||
            (is_open && strset_count(&totals->skills) >= MOST_SKILLS && !strset_has(&totals->skills, id)))
            continue;
        const uint32_t skill = strset_add(&totals->skills, id);
        VECTOR_COVER(totals->evidence, skill);
        month_cells_add(&totals->months, skill, &entry);
        Evidence *slot = make_room(&totals->evidence.items[skill], (double)entry.row.points * recency);
        if (slot)
            write_evidence(&slot->json, activity, kind, &entry.row, json_get_str(item, "why"));
    }
}

void repo_totals_add(RepoTotals *totals, const Json *activity, ActivityKind kind, double weight, bool is_corroborated) {
    const Json *work = json_get(activity, "work");
    Moment moment;
    const Day day = moment_parse(json_get_str(activity, "date"), &moment) ? MAX(0, day_of_seconds(moment.seconds)) : 0;
    MonthEntry entry = {day ? month_of_day(day) : 0, {day, day, earned(work, weight), {0}}, is_corroborated};
    entry.row.counts[kind] = 1;
    month_cells_add(&totals->months, NO_ID, &entry);
    totals->reached += bounded_amount(json_get_int(activity, "views"));
    if (kind == ACTIVITY_AUTHOR)
        started_add(&totals->started, totals->background, activity, day, weight > 0);
    if (!work || weight <= 0)
        return;
    add_skills(totals, activity, kind, weight, entry);
    tally_add_json(&totals->areas, json_get(work, "areas"), weight);
    tally_add_json(&totals->roles, json_get(work, "roles"), weight);
    topics_add(&totals->topics, activity, entry);
    if (kind != ACTIVITY_AUTHOR)
        return;
    mentions_add(&totals->mentions, activity, day);
    tally_add(&totals->kinds, str_or(json_get_str(work, "kind"), STR("other")), 1);
    JSON_EACH(language, json_get(work, "languages")) {
        tally_add(&totals->lines, json_get_str(language, "name"),
                  MAX(1, bounded_amount(json_get_int(language, "lines"))));
        tally_add(&totals->language_commits, json_get_str(language, "name"), 1);
    }
}

static void write_skills(Buf *out, RepoTotals *totals, size_t *next) {
    const size_t mark = json_open_array(out, "skills");
    for (uint32_t skill = 0; skill < strset_count(&totals->skills); skill++) {
        json_open_object(out, NULL);
        json_write_str(out, "id", strset_at(&totals->skills, skill));
        month_cells_write(out, &totals->months, skill, next);
        json_open_array(out, "evidence");
        for (Evidence *evidence = totals->evidence.items[skill].best;
             evidence < totals->evidence.items[skill].best + EVIDENCE_PER_SKILL; evidence++) {
            if (evidence->merit > 0)
                json_write_source(out, NULL, buf_str(&evidence->json));
            evidence->merit = 0;
        }
        json_close_array(out);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

static void write_languages(Buf *out, const RepoTotals *totals) {
    const size_t mark = json_open_array(out, "languages");
    for (size_t i = 0; i < totals->lines.entries.count; i++) {
        json_open_object(out, NULL);
        json_write_str(out, "name", totals->lines.entries.items[i].name);
        json_write_int(out, "commits", totals->language_commits.entries.items[i].amount);
        json_write_int(out, "lines", totals->lines.entries.items[i].amount);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

/* By the work, or by the number of activities where none earns anything. */
static bool is_mostly_corroborated(const RepoTotals *totals) {
    MonthRow all = {0}, uncorroborated = {0};
    VECTOR_EACH(cell, totals->months.cells) {
        if (cell->thing != NO_ID)
            continue;
        month_row_add(&all, &cell->row);
        month_row_add(&uncorroborated, &cell->uncorroborated);
    }
    if (all.points)
        return uncorroborated.points * 2 <= all.points;
    return month_row_activities(&uncorroborated) * 2 <= month_row_activities(&all);
}

void repo_totals_write(Buf *out, RepoTotals *totals, Str repo) {
    size_t next = 0;
    json_write_bool(out, "corroborated", is_mostly_corroborated(totals));
    month_cells_sort(&totals->months);
    write_skills(out, totals, &next);
    month_cells_write(out, &totals->months, NO_ID, &next);
    write_languages(out, totals);
    tally_write(out, "areas", &totals->areas, AREAS_KEPT);
    tally_write(out, "kinds", &totals->kinds, SIZE_MAX);
    tally_write(out, "role_points", &totals->roles, SIZE_MAX);
    topics_write(out, &totals->topics);
    const Themes themes = write_themes(out, &totals->mentions, totals->background, repo);
    write_highlights(out, &totals->mentions, &themes);
    started_write(out, &totals->started);
    json_put_int(out, "reached", totals->reached);
    Tally *const tallies[] = {&totals->lines, &totals->language_commits, &totals->areas, &totals->kinds,
                              &totals->roles};
    for (size_t i = 0; i < COUNT_OF(tallies); i++)
        tally_clear(tallies[i]);
    strset_clear(&totals->skills);
    month_cells_clear(&totals->months);
    mentions_clear(&totals->mentions);
    totals->reached = 0;
}

void repo_totals_free(RepoTotals *totals) {
    Tally *const tallies[] = {&totals->lines, &totals->language_commits, &totals->areas, &totals->kinds,
                              &totals->roles};
    for (size_t i = 0; i < COUNT_OF(tallies); i++)
        tally_free(tallies[i]);
    VECTOR_EACH(skill, totals->evidence)
        for (size_t i = 0; i < EVIDENCE_PER_SKILL; i++)
            buf_free(&skill->best[i].json);
    VECTOR_FREE(totals->evidence);
    strset_free(&totals->skills);
    month_cells_free(&totals->months);
    topics_free(&totals->topics);
    mentions_free(&totals->mentions);
    started_free(&totals->started);
}
