#include "common/record/options.h"
#include "common/record/report.h"
#include "search/search.h"

#include <sys/stat.h>
#include <unistd.h>

static const char USUAL_DATABASE[] = "out/latest/profiles.db";

static const char PURPOSE[] =
    "Ranks the profiles in FILE (NDJSON, perhaps gzip, or profiles.db) that match QUERY. FILE defaults to\n"
    "standard input, or to out/latest/profiles.db when that is a terminal.\n\n"
    "A query is made of skills (rust, k8s, \"GitHub Actions\", npm:left-pad), topics, which are any other words\n"
    "of people's paths and subjects (redfish, eager mode), thresholds (cuda>=7, years>=5, commits>100) and fields:\n"
    "skill: topic: role: title: language: speaks: place: city: country: company: worked: school: repo: badge:\n"
    "standing: maintains: listed: rank: with: name: login: email: id: active: tz: (+1, berlin~2).\n"
    "All must hold; 'or', '-' or 'not', and brackets combine them.";

/* Beside --job the query may be left out, so a lone operand could be either. */
static bool names_profiles(const char *operand) {
    const Str name = str_of(operand);
    struct stat status;
    return str_is(name, "-") || (!stat(operand, &status) && !S_ISDIR(status.st_mode)) || str_ends(name, STR(".db")) ||
           str_ends(name, STR(".ndjson")) || str_ends(name, STR(".gz"));
}

static void take_operands(SearchSettings *settings, const Arguments *operands) {
    if (operands->count > 2)
        die_usage("expected a query and at most one file; put a query of several words in quotes");
    if (!operands->count && !settings->job_path)
        die_usage("give a query, or --job FILE");
    size_t taken = 0;
    if (operands->count == 2 || (operands->count && !(settings->job_path && names_profiles(operands->items[0]))))
        settings->query = operands->items[taken++];
    const bool job_is_piped = settings->job_path && !strcmp(settings->job_path, "-");
    settings->path = taken < operands->count                ? operands->items[taken]
                     : job_is_piped || isatty(STDIN_FILENO) ? USUAL_DATABASE
                                                            : "-";
    if (job_is_piped && !strcmp(settings->path, "-"))
        die_usage("the job description and the profiles cannot both come from standard input");
}

static const View *choose_view(const char *format, bool explain) {
    const View *view = view_named(format ? format : explain || isatty(STDOUT_FILENO) ? "table" : "ndjson");
    if (!view)
        die_usage("unknown format '%s'; the formats are table, card, ndjson and csv", format);
    if (explain && view != view_named("table") && view != view_named("card"))
        die_usage("--explain writes text, not %s; the same figures are in each profile's skills and topics", format);
    return !explain ? view : view == view_named("card") ? &EXPLAINED_CARD_VIEW : &EXPLANATION_VIEW;
}

int main(int argc, char **argv) {
    SearchSettings settings = {0};
    const char *limit = "20", *format = NULL;
    bool explain = false;
    const Option options[] = {
        {"limit", "N", "show the best N (20 by default); 0 shows all", 'n', .value = &limit},
        {"format", "F", "table (on a terminal), ndjson (into a pipe), card or csv", .value = &format},
        {"explain", NULL, "give the commits, dates and arithmetic behind each rank", .flag = &explain},
        {"job", "FILE", "rank by the skills in this job description; QUERY is then optional",
         .value = &settings.job_path},
        {"emails", NULL, "keep e-mail addresses, if the profiles have them", .flag = &settings.keep_addresses},
        {0},
    };
    const Command command = {
        "search", "[OPTION]... QUERY [FILE]",
        PURPOSE,  "search 'cuda>=7 (mlir or llvm) country:FR active:12m -company:example' profiles.db",
        options,  .operands_may_start_with_minus = true};
    Arguments operands = command_start(&command, argc, argv);
    take_operands(&settings, &operands);
    const int64_t count = number_of_option("-n", limit, 0);
    settings.limit = count ? (size_t)count : SIZE_MAX;
    settings.view = choose_view(format, explain);
    search_profiles(&settings);
    VECTOR_FREE(operands);
    return (int)report_finish();
}
