#include "search/search.h"

#include "common/record/report.h"
#include "search/absent_facts.h"
#include "search/job.h"
#include "search/parser.h"
#include "search/scan.h"

#include <sys/stat.h>
#include <unistd.h>

static void scan_file(Scan *scan, const char *path) {
    const Str magic = STR("SQLite format 3\0");
    Input *input = input_open(path);
    if (!input)
        die_errno("%s: cannot open", path);
    const char *file = strcmp(path, "-") ? path : "/dev/stdin";
    struct stat status;
    if (!str_starts(input_peek(input, magic.length), magic))
        scan_ndjson(scan, input);
    else if (!stat(file, &status) && S_ISREG(status.st_mode))
        scan_database(scan, file, input_name(input));
    else
        die("%s: a database cannot be read from a pipe; give its name after the query", input_name(input));
    input_close(input);
}

static void show_hits(const SearchSettings *settings, Scan *scan) {
    const View *view = settings->view;
    Page page = {scan->matcher, screen_new(true), .shown = scan->hits.best.count, .matched = scan->hits.matched};
    JsonParser parser = {0};
    Redactor redactor = {0};
    if (view->start)
        view->start(&page);
    VECTOR_EACH(hit, scan->hits.best) {
        const Json *profile = json_parse(&parser, buf_str(&hit->profile));
        if (!profile)
            die("%s: a profile is damaged: %s", settings->path, parser.error);
        if (!settings->keep_addresses)
            profile = redact_record(&redactor, profile);
        matcher_account(scan->matcher, profile);
        screen_flush(&page.screen, standard_output());
        page.place++;
        view->show(&page, profile);
    }
    if (view->finish)
        view->finish(&page);
    screen_flush(&page.screen, standard_output());
    count_out((int64_t)page.shown);
    screen_free(&page.screen);
    buf_free(&page.text);
    json_parser_free(&parser);
    redactor_free(&redactor);
}

void search_profiles(const SearchSettings *settings) {
    Query query = {0};
    if (settings->query)
        query_parse(&query, str_of(settings->query));
    if (settings->job_path)
        query.job = job_read(&query, settings->job_path);
    Scan scan = {matcher_new(&query), {settings->limit}, unknown_words_of(&query)};
    scan_file(&scan, settings->path);
    unknown_words_check(&scan.unknown);
    warn_of_absent_facts(&query);
    count_other("matches", scan.hits.matched);
    hits_sort(&scan.hits);
    if (scan.hits.best.count)
        show_hits(settings, &scan);
    else if (isatty(STDOUT_FILENO) && isatty(STDERR_FILENO))
        warn("nobody matches");
    hits_free(&scan.hits);
    matcher_free(scan.matcher);
    query_free(&query);
}
