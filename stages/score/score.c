#include "score/score.h"

#include "common/record/records.h"
#include "score/profile.h"

typedef struct {
    const ScoreSettings *settings;
    Profiler profiler;
    Spool waiting;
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

static const char *take_record(void *context, const Record *record) {
    Scoring *scoring = context;
    Profiler *profiler = &scoring->profiler;
    if (record->type == RECORD_CENSUS)
        return scoring->settings->only_census ? take_census(&profiler->census, record)
                                              : "a census goes in the file that --census names";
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
    Scoring scoring = {settings, .profiler.as_of = settings->as_of};
    if (settings->census)
        read_records_at(&(RecordReader){FROM_ENRICH, FROM_ENRICH, take_census, &scoring.profiler.census, true},
                        settings->census);
    else if (!settings->only_census)
        scoring.waiting = spool_new();
    read_records(&(RecordReader){FROM_ENRICH, FROM_ENRICH, take_record, &scoring}, paths);
    if (settings->only_census)
        census_emit(&scoring.profiler.census);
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
