/* The destinations that need no more than a stream: NDJSON, cards and the flat CSV. */
#include "emit/stream.h"

#include "common/present/card.h"
#include "common/present/flat_csv.h"
#include "emit/staging.h"

void *stream_open(const EmitSettings *settings) {
    Stream *stream = allocate_zeroed(1, sizeof *stream);
    stream->output = staged_output(settings->path);
    stream->screen = screen_new(!strcmp(settings->path, "-"));
    return stream;
}

void stream_end_line(Stream *stream) {
    output_line(stream->output, buf_str(&stream->line));
    buf_clear(&stream->line);
}

void stream_close(void *state, bool complete) {
    (void)complete;
    Stream *stream = state;
    output_close(stream->output);
    buf_free(&stream->line);
    screen_free(&stream->screen);
    free(stream);
}

static const char *add_ndjson(void *state, Str profile) {
    output_line(((Stream *)state)->output, profile);
    return NULL;
}

static const char *add_card(void *state, const Json *profile) {
    Stream *stream = state;
    screen_add_card(&stream->screen, profile);
    screen_flush(&stream->screen, stream->output);
    return NULL;
}

static void *open_csv(const EmitSettings *settings) {
    Stream *stream = stream_open(settings);
    flat_csv_add_header(&stream->line, NO_STR);
    stream_end_line(stream);
    return stream;
}

static const char *add_csv(void *state, const Json *profile) {
    Stream *stream = state;
    flat_csv_add_row(&stream->line, profile, NO_STR);
    stream_end_line(stream);
    return NULL;
}

const Destination NDJSON_DESTINATION = {"ndjson", .open = stream_open, .add_line = add_ndjson, .close = stream_close};
const Destination CARD_DESTINATION = {"card", .open = stream_open, .add = add_card, .close = stream_close};
const Destination CSV_DESTINATION = {"csv", .open = open_csv, .add = add_csv, .close = stream_close};
