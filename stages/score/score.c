#include "score/score.h"

#include "common/record/records.h"
#include "score/profile.h"

typedef struct {
    const ScoreSettings *settings;
    Profiler profiler;
    Spool waiting;
    Day today;
    int64_t people_with_later_work;
} Scoring;

static void emit_profile(Profiler *profiler, const Json *developer) {
    write_profile(profiler, developer);
    emit_record(buf_str(&profiler->record));
}

static const char *take_census(void *context, const Record *record) {
    if (record->type != RECORD_CENSUS)
        return "not a 'census' record";
    census_add_record(context, record->json);
    return NULL;
}

/* Work that is dated after today has a wrong date, and no option could leave it out. */
static bool has_later_work(const Json *developer, Day as_of, Day today) {
    JSON_EACH(repo, as_of < today ? json_get(developer, "repos") : NULL) {
        JSON_EACH(row, json_get(repo, "months")) {
            const Day last = month_row_read(row).last;
            if (last > as_of && last <= today)
                return true;
        }
    }
    return false;
}

static void warn_of_later_work(int64_t people, Day as_of) {
    Buf day = {0};
    buf_add_day(&day, as_of);
    warn("%lld %s work after --as-of %s, and it is counted; for profiles as they were then, read the inputs with "
         "--until %s",
         (long long)people, people == 1 ? "person has" : "people have", buf_c_string(&day), buf_c_string(&day));
    buf_free(&day);
}

static const char *take_record(void *context, const Record *record) {
    Scoring *scoring = context;
    Profiler *profiler = &scoring->profiler;
    if (record->type == RECORD_CENSUS)
        return scoring->settings->only_census ? take_census(&profiler->census, record)
                                              : "a census goes in the file that --census names";
    scoring->people_with_later_work += has_later_work(record->json, profiler->as_of, scoring->today);
    if (scoring->settings->census) {
        emit_profile(profiler, record->json);
        return NULL;
    }
    skill_sheet_fill(&profiler->sheet, record->json, profiler->as_of);
    VECTOR_EACH(skill, profiler->sheet.skills)
        if (skill->score && !json_get_flag(record->json, "bot"))
            census_count(&profiler->census, skill->id, skill->strength);
    if (scoring->waiting.output)
        output_line(scoring->waiting.output, record->line);
    return NULL;
}

void score_developers(const ScoreSettings *settings, const Arguments *paths) {
    Scoring scoring = {settings, .profiler.as_of = settings->as_of, .today = today()};
    if (settings->census)
        read_records_at(&(RecordReader){FROM_ENRICH, FROM_ENRICH, take_census, &scoring.profiler.census, true},
                        settings->census);
    else if (!settings->only_census)
        scoring.waiting = spool_new();
    read_records(&(RecordReader){FROM_ENRICH, FROM_ENRICH, take_record, &scoring}, paths);
    if (settings->only_census)
        census_emit(&scoring.profiler.census);
    else if (scoring.people_with_later_work)
        warn_of_later_work(scoring.people_with_later_work, settings->as_of);
    if (scoring.waiting.output) {
        JsonParser parser = {0};
        Input *waiting = spool_read(&scoring.waiting);
        for (Str line; input_line(waiting, &line);)
            emit_profile(&scoring.profiler, json_parse_own(&parser, line));
        spool_close(waiting);
        json_parser_free(&parser);
    }
    profiler_free(&scoring.profiler);
}
