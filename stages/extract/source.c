#include "extract/source.h"

bool within_dates(const ExtractSettings *settings, int64_t seconds) {
    if (!settings->since && !settings->until)
        return true;
    const Day day = day_of_seconds(seconds);
    return (!settings->since || day >= settings->since) && (!settings->until || day <= settings->until);
}

void begin_activity(Buf *record, const char *source, ActivityKind kind, const Identity *actor, Str date) {
    json_open_record(record, "activity");
    json_write_str(record, "source", str_of(source));
    json_write_str(record, "role", str_of(ACTIVITY_KINDS[kind].name));
    identity_write(record, "actor", actor);
    json_put_str(record, "date", date);
}

void finish_record(Buf *record) {
    json_close_object(record);
    count_in();
    emit_record(buf_str(record));
}

void finish_file(const Job *job) {
    if (!input_error(job->input))
        report_whole_input();
}

int64_t seconds_of_text(Str text) {
    Moment moment;
    return moment_parse(text, &moment) ? moment.seconds : 0;
}

void json_put_utc(Buf *record, const char *key, int64_t seconds) {
    static Buf quoted; /* Records come in runs with one time. */
    static int64_t quoted_seconds;
    if (!seconds)
        return;
    if (seconds != quoted_seconds) {
        buf_set(&quoted, STR("\""));
        buf_add_moment(&quoted, (Moment){.seconds = seconds});
        buf_add_byte(&quoted, '"');
        quoted_seconds = seconds;
    }
    json_write_source(record, key, buf_str(&quoted));
}

size_t count_bytes(Str text, char byte) {
    size_t count = 0;
    for (size_t at; (at = str_find_byte(text, byte)) != NOT_FOUND; count++)
        text = str_from(text, at + 1);
    return count;
}
