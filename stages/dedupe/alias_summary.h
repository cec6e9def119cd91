/* What was done under one alias, in all and in each repository. Summaries add up the same in any order and grouping.
 * Their text lives in an arena of the caller's; the lists are their own. Zero-initialise one. */
#ifndef SKILLMILL_DEDUPE_ALIAS_SUMMARY_H
#define SKILLMILL_DEDUPE_ALIAS_SUMMARY_H

#include "dedupe/alias_notes.h"
#include "dedupe/backing.h"

/* In hours west of UTC, and so the bit of `zones` that stands for UTC. */
enum { WESTMOST_ZONE = 14 };

/* The use of an alias in one repository. With no activities and no mentions, a claim lists the repository, or a
 * contested mailmap names the alias. */
typedef struct {
    Str repo, project;
    Backing backing;
    bool in_fork;
    bool is_contested; /* what rests on a guess at the upstream is summed apart from the rest */
    int64_t commits;
    int64_t activities; /* its own, commits among them */
    int64_t mentions;   /* in the trailers of others */
    /* The deepest and the latest commit that it built on, merged or reviewed: */
    int64_t depth, time;
} RepoUse;

typedef struct {
    RepoUse use;
    Notes notes;
} RepoSummary;

typedef struct {
    Str identity; /* as JSON */
    int64_t first, last, commits, activities;
    int64_t hours, zones; /* bit sets: hours of the day in UTC, and time zones by the hour */
    Notes notes;
    VECTOR(RepoSummary) repos; /* sorted by name, then contested last */
} AliasSummary;

/* An item of an alias record's `repos`. It borrows its text. */
RepoUse repo_use_read(const Json *item);

/* Returns the repository's entry, which lasts until the next call; NULL if it has no name or is past the limit. */
RepoSummary *summary_add_use(AliasSummary *summary, Arena *arena, const RepoUse *use);
void summary_add_time(AliasSummary *summary, int64_t first, int64_t last);
void summary_add_record(AliasSummary *summary, Arena *arena, const Json *alias);
void summary_write(Buf *out, Str key, const AliasSummary *summary);
/* Leaves it zeroed. */
void summary_free(AliasSummary *summary);

#endif
