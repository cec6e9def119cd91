#include "score/paths/path_totals.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "common/record/report.h"
#include "score/strength.h"

static double units_of(const Json *object) {
    return (double)bounded_amount(json_get_int(object, "points")) / POINTS_PER_UNIT;
}

static void end_month(PathTotal *total, Day as_of) {
    total->strength += month_effort(total->units) * fading(total->last, as_of);
    total->units = 0;
}

static void spread_upward(PathTotals *totals, const Tree *tree, uint32_t place, double units) {
    VECTOR_COVER(totals->totals, tree->places.count);
    for (; place != NO_ID; place = tree->places.items[place].parent) {
        PathTotal *total = &totals->totals.items[place];
        if (!total->is_in_use)
            VECTOR_PUSH(totals->in_use, place);
        if (!total->is_in_touch)
            VECTOR_PUSH(totals->in_touch, place);
        total->is_in_use = total->is_in_touch = true;
        total->units_of_touch += units;
    }
}

static void count_touch(PathTotal *total, ActivityKind kind, Day day, Day as_of) {
    total->commits += kind == ACTIVITY_AUTHOR;
    total->coauthored += kind == ACTIVITY_COAUTHOR;
    total->reviews += kind == ACTIVITY_REVIEW;
    if (kind == ACTIVITY_REVIEW)
        recent_add(&total->recent_reviews, day, as_of, 1);
    else
        recent_add(&total->recent_commits, day, as_of, ACTIVITY_WEIGHTS[kind]);
}

void path_totals_add(PathTotals *totals, Tree *tree, const Json *touch, Day day, Day as_of) {
    const ActivityKind kind = activity_kind_of(touch);
    Moment moment = {0};
    moment_parse(json_get_str(touch, "date"), &moment);
    JSON_EACH(place, json_get(touch, "places"))
        spread_upward(totals, tree, tree_find(tree, json_get_str(place, "path"), moment.seconds), units_of(place));
    const Month month = month_of_day(day);
    VECTOR_EACH(place, totals->in_touch) {
        PathTotal *total = &totals->totals.items[*place];
        if (total->units > 0 && month_of_day(total->last) != month)
            end_month(total, as_of);
        /* A folder gets no more of a commit than the whole is worth. */
        const double units =
            tree->places.items[*place].is_folder ? MIN(total->units_of_touch, units_of(touch)) : total->units_of_touch;
        total->units += ACTIVITY_WEIGHTS[kind] * units;
        total->last = day;
        count_touch(total, kind, day, as_of);
        total->units_of_touch = 0;
        total->is_in_touch = false;
    }
    totals->in_touch.count = 0;
}

void path_totals_emit(PathTotals *totals, const Tree *tree, Str repo, Str developer, Day as_of) {
    Buf *out = &totals->record;
    VECTOR_EACH(place, totals->in_use) {
        PathTotal *total = &totals->totals.items[*place];
        end_month(total, as_of);
        json_open_record(out, "path_work");
        json_write_str(out, "repo", repo);
        json_write_str(out, "path", strset_at(&tree->paths, *place));
        json_write_str(out, "developer", developer);
        json_put_flag(out, "folder", tree->places.items[*place].is_folder);
        json_write_real(out, "strength", total->strength, 2);
        json_put_int(out, "commits", total->commits);
        json_put_int(out, "coauthored", total->coauthored);
        json_put_int(out, "reviews", total->reviews);
        json_put_day(out, "last", total->last);
        put_recent(out, "recent_commits", &total->recent_commits);
        put_recent(out, "recent_reviews", &total->recent_reviews);
        json_close_object(out);
        emit_record(buf_str(out));
        *total = (PathTotal){0};
    }
    totals->in_use.count = 0;
}

void path_totals_free(PathTotals *totals) {
    VECTOR_FREE(totals->totals);
    VECTOR_FREE(totals->in_use);
    VECTOR_FREE(totals->in_touch);
    buf_free(&totals->record);
}
