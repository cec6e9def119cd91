/* What the state keeps of a repository beside its records. It points into the bytes that it was parsed from. */
#ifndef SKILLMILL_EXTRACT_SAVED_READING_H
#define SKILLMILL_EXTRACT_SAVED_READING_H

#include "extract/git/audit.h"

typedef struct {
    ObjectStamp stamp;
    bool lacks_trees;
    Str missing; /* the ids of the trees and blobs that were not there, one after another */
    Str graph;   /* from history_save */
} SavedReading;

/* All zero if the bytes are not what saved_reading_write gives. */
SavedReading saved_reading_parse(Str bytes, size_t id_length);
void saved_reading_write(Buf *out, const SavedReading *saved);

#endif
