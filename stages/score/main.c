#include "common/record/report.h"
#include "score/score.h"

int main(int argc, char **argv) {
    ScoreSettings settings = {0};
    const char *as_of = NULL, *step = NULL;
    const Option options[] = {
        {"as-of", "DATE", "the day from which work is aged (default: today, UTC)", .value = &as_of},
        {"step", "census", "only count strengths by skill; censuses of parts can be concatenated", .value = &step},
        {"census", "FILE", "take percentiles from this census instead of counting the input",
         .value = &settings.census},
        {0},
    };
    const Command command = {
        "score", "[OPTION]... [FILE]...",
        "Turns enriched developer records into profiles: skill scores with their evidence, percentiles,\n"
        "badges, experience and summaries.",
        "extract ~/src/project | normalize | dedupe | enrich | score --as-of 2025-01-31 | emit", options};
    Arguments paths = command_start(&command, argc, argv);
    if (step && strcmp(step, "census") != 0)
        die_usage("unknown step '%s'; the only one that runs alone is census", step);
    if (step && settings.census)
        die_usage("give --step census or --census, not both");
    settings.only_census = step != NULL;
    settings.as_of = as_of ? day_of_option("--as-of", as_of) : today();
    score_developers(&settings, &paths);
    VECTOR_FREE(paths);
    return (int)report_finish();
}
