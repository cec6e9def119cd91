#include "common/record/report.h"

#include "common/base/json_writer.h"

enum { REJECTS_SHOWN = 10, MOST_REJECTS_IN_A_ROW = 100 * 1000, RECORDS_BETWEEN_PROGRESS = 1024 };

typedef struct {
    const char *name;
    int64_t amount;
} Counter;

static struct {
    ReportSettings settings;
    Output *standard, *rejects;
    Diversion diversion;
    Input *watched;
    int64_t rejects_in_a_row;
    int64_t usable, out, rejected, failed_inputs, whole_inputs;
    VECTOR(Counter) others;
} books;

void report_start(ReportSettings settings) {
    books.settings = settings;
    if (settings.rejects_path)
        books.rejects = output_open(settings.rejects_path);
}

bool report_is_strict(void) { return books.settings.strict; }

void report_divert(Diversion diversion) { books.diversion = diversion; }

static bool diverted(DivertedKind kind, Str line) {
    if (books.diversion.take)
        books.diversion.take(books.diversion.context, kind, line);
    return books.diversion.take && kind != DIVERTED_FAILURE;
}

Input *report_watch(Input *input) {
    Input *before = books.watched;
    books.watched = input;
    books.rejects_in_a_row = 0;
    return before;
}

void count_in(void) {
    books.rejects_in_a_row = 0;
    if (++books.usable % RECORDS_BETWEEN_PROGRESS == 0)
        show_progress("%lld records", (long long)books.usable);
}

void count_out(int64_t records) { books.out += records; }

void count_other(const char *name, int64_t amount) {
    VECTOR_EACH(counter, books.others) {
        if (counter->name == name || !strcmp(counter->name, name)) {
            counter->amount += amount;
            return;
        }
    }
    VECTOR_PUSH(books.others, (Counter){name, amount});
}

Output *standard_output(void) {
    if (!books.standard)
        books.standard = output_open("-");
    return books.standard;
}

void emit_record(Str record) {
    if (!diverted(DIVERTED_RECORD, record))
        output_line(standard_output(), record);
    books.out++;
}

static void warn_at(Place place, Str reason) {
    if (place.line)
        warn("%s:%lld: %.*s", place.source, (long long)place.line, STR_ARG(reason));
    else
        warn("%s: %.*s", place.source, STR_ARG(reason));
}

static void keep_reject(DivertedKind kind, Place place, Str reason, Str raw) {
    if (!books.rejects && !books.diversion.take)
        return;
    Buf record = {0};
    json_open_record(&record, kind == DIVERTED_REJECT ? "reject" : "failed_input");
    json_write_str(&record, "stage", str_of(program_name()));
    json_write_str(&record, "source", str_of(place.source));
    json_put_int(&record, "line", place.line);
    json_write_str(&record, "reason", reason);
    json_put_str(&record, "raw", raw);
    json_close_object(&record);
    if (!diverted(kind, buf_str(&record)) && books.rejects) {
        output_line(books.rejects, buf_str(&record));
        output_flush(books.rejects); /* They matter most when the run then fails. */
    }
    buf_free(&record);
}

void reject(Place place, Str raw, const char *format, ...) {
    Buf reason = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_format_list(&reason, format, arguments);
    va_end(arguments);
    if (++books.rejected <= REJECTS_SHOWN)
        warn_at(place, buf_str(&reason));
    keep_reject(DIVERTED_REJECT, place, buf_str(&reason), raw);
    buf_free(&reason);
    if (++books.rejects_in_a_row > MOST_REJECTS_IN_A_ROW && books.watched)
        input_give_up(books.watched, "over the limit of 100,000 rejected records in a row; the rest was not read");
    if (books.settings.strict)
        die("stopped at the first rejected record (--strict)");
}

void report_failed_input(Place place, const char *format, ...) {
    Buf reason = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_format_list(&reason, format, arguments);
    va_end(arguments);
    books.failed_inputs++;
    warn_at(place, buf_str(&reason));
    keep_reject(DIVERTED_FAILURE, place, buf_str(&reason), NO_STR);
    buf_free(&reason);
}

void report_whole_input(void) { books.whole_inputs++; }

static void write_stats(const char *path) {
    Buf record = {0};
    json_open_record(&record, "stats");
    json_write_str(&record, "stage", str_of(program_name()));
    json_write_int(&record, "in", books.usable + books.rejected);
    json_write_int(&record, "out", books.out);
    json_write_int(&record, "rejected", books.rejected);
    json_put_int(&record, "failed_inputs", books.failed_inputs);
    VECTOR_EACH(counter, books.others)
        json_put_int(&record, counter->name, counter->amount);
    json_close_object(&record);
    Output *output = output_open(path);
    output_line(output, buf_str(&record));
    output_close(output);
    buf_free(&record);
}

ExitCode report_finish(void) {
    clear_progress();
    output_close(books.standard);
    output_close(books.rejects);
    books.standard = books.rejects = NULL;
    if (books.settings.stats_path)
        write_stats(books.settings.stats_path);
    if (books.rejected)
        warn("%lld of %lld records rejected%s", (long long)books.rejected, (long long)books.usable + books.rejected,
             books.settings.rejects_path ? "" : " (--rejects FILE keeps them)");
    if (!books.usable && (books.rejected || (books.failed_inputs && !books.whole_inputs))) {
        warn("no usable input");
        return EXIT_FAILED;
    }
    return books.failed_inputs ? EXIT_PARTIAL : EXIT_DONE;
}
