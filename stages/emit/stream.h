/* The state of a destination that writes one stream of text. stream_close frees it. */
#ifndef SKILLMILL_STREAM_H
#define SKILLMILL_STREAM_H

#include "common/present/screen.h"
#include "emit/destination.h"

typedef struct {
    Output *output;
    Buf line;
    Screen screen;
} Stream;

void *stream_open(const EmitSettings *settings);
/* Writes the line out and empties it. */
void stream_end_line(Stream *stream);
void stream_close(void *state, bool complete);

#endif
