#include "score/census.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "common/record/report.h"

#include <math.h>

enum { STEPS_PER_DOUBLING = 16, LAST_STEP = 1000 };

static int64_t step_of(double strength) { return (int64_t)(STEPS_PER_DOUBLING * log2(1 + strength)); }

static void add_people(Census *census, Str skill, CensusBar more) {
    const uint32_t id = strset_add(&census->skills, skill);
    VECTOR_COVER(census->histograms, id);
    Histogram *bars = &census->histograms.items[id];
    size_t place = 0;
    while (place < bars->count && bars->items[place].step < more.step)
        place++;
    if (place < bars->count && bars->items[place].step == more.step) {
        bars->items[place].people += more.people;
        return;
    }
    VECTOR_PUSH(*bars, more);
    memmove(bars->items + place + 1, bars->items + place, (bars->count - 1 - place) * sizeof more);
    bars->items[place] = more;
}

void census_count(Census *census, Str skill, double strength) {
    add_people(census, skill, (CensusBar){step_of(strength), 1});
}

void census_add_record(Census *census, const Json *record) {
    JSON_EACH(bar, json_get(record, "bars"))
        add_people(census, json_get_str(record, "skill"),
                   (CensusBar){MIN(bounded_amount(json_get_int(bar, "step")), LAST_STEP),
                               bounded_amount(json_get_int(bar, "people"))});
}

void census_emit(const Census *census) {
    StrList skills = {0};
    Buf out = {0};
    VECTOR_EACH(skill, census->skills.strings)
        VECTOR_PUSH(skills, *skill);
    str_list_sort_unique(&skills);
    VECTOR_EACH(skill, skills) {
        json_open_record(&out, "census");
        json_write_str(&out, "skill", *skill);
        json_open_array(&out, "bars");
        VECTOR_EACH(bar, census->histograms.items[strset_find(&census->skills, *skill)]) {
            json_open_object(&out, NULL);
            json_write_int(&out, "step", bar->step);
            json_write_int(&out, "people", bar->people);
            json_close_object(&out);
        }
        json_close_array(&out);
        json_close_object(&out);
        emit_record(buf_str(&out));
    }
    VECTOR_FREE(skills);
    buf_free(&out);
}

int64_t census_percentile(const Census *census, Str skill, double strength) {
    const uint32_t id = strset_find(&census->skills, skill);
    if (id == NO_ID)
        return -1;
    const int64_t step = step_of(strength);
    int64_t all = 0, no_stronger = 0;
    VECTOR_EACH(bar, census->histograms.items[id]) {
        all += bar->people;
        no_stronger += bar->step <= step ? bar->people : 0;
    }
    return all ? no_stronger * 100 / all : -1;
}

void census_free(Census *census) {
    VECTOR_EACH(bars, census->histograms)
        VECTOR_FREE(*bars);
    VECTOR_FREE(census->histograms);
    strset_free(&census->skills);
}
