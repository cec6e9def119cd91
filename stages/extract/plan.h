/* The jobs of a pipeline: the largest inputs first, and a repository that is more than one core's share divided
 * among several. With a state, it also finds the cached inputs of a folder or list that cannot be read tonight.
 * A Plan owns its memory. Zero-initialise it, and set `settings` and `cores`. */
#ifndef SKILLMILL_EXTRACT_PLAN_H
#define SKILLMILL_EXTRACT_PLAN_H

#include "common/base/strset.h"
#include "extract/source.h"

typedef struct {
    Str path, name, key;
    int64_t size, number;
    bool is_repository, is_out_of_reach;
} PlannedJob;

typedef struct {
    const ExtractSettings *settings;
    int64_t cores;
    const char *origins_path; /* where to note which folders and lists each input was found through */
    VECTOR(PlannedJob) jobs;
    StrSet keys, unreadable, origins, earlier_repositories;
    Buf earlier_origins;
    StrList unreadable_paths, within;
    Arena arena;
} Plan;

void plan_start(Plan *plan);
/* Whether it was read as a repository last time. */
bool plan_was_repository(Plan *plan, const char *path);
/* The jobs between these two are found through that folder or list. */
void plan_enter(Plan *plan, const char *path);
void plan_leave(Plan *plan);
void plan_add(Plan *plan, const char *path, const char *name);
/* What was found through this path last time is to be kept. */
void plan_note_unreadable(Plan *plan, const char *path);
/* Prints for each job its number, cache key, path, name, share ("1/2", or "kept") and size, each ending in NUL. */
void plan_finish(Plan *plan);

#endif
