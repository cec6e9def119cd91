/* Reading the work on one file or folder from the table path_work. */
#ifndef SKILLMILL_ASK_PLACES_H
#define SKILLMILL_ASK_PLACES_H

#include "ask/candidates.h"

typedef struct {
    Run *run;
    Str repo;
    sqlite3_stmt *select;
} PlaceReader;

typedef struct {
    Str developer; /* lasts until the next row */
    double strength, recent_commits, recent_reviews;
    Reason reason; /* without a merit */
} PlaceWork;

typedef struct {
    Str path; /* the one asked for, or for one that nobody worked on the nearest folder above it */
    bool is_folder;
} KnownPlace;

PlaceReader place_reader_new(Run *run, Str repo);
KnownPlace find_place(PlaceReader *reader, Str path);
/* `path` must outlast the rows. */
void place_reader_start(PlaceReader *reader, Str path);
bool place_reader_next(PlaceReader *reader, Str path, PlaceWork *work);

#endif
