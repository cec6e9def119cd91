/* Sums one developer's work in one repository by the words and two-word phrases of its paths and subjects, as skills
 * are summed, and keeps the leading ones. It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_TOPICS_H
#define SKILLMILL_DEDUPE_TOPICS_H

#include "dedupe/month_cells.h"
#include "dedupe/words/terms.h"

typedef struct {
    Str commit, subject;
    int64_t pull;
    Day day;
} CitedChange;

typedef struct {
    double weight; /* its points, each counted by its recency */
    int64_t activities;
    bool is_kept;
    /* Its best evidence: */
    const CitedChange *change;
    Str path;
    int64_t points;
    double merit;
    /* In the present activity: */
    double share, best_path_share;
    Str present_path;
    bool in_subject;
} Topic;

typedef struct {
    Terms terms;
    VECTOR(Topic) topics; /* by term */
    MonthCells months;
    TermList in_activity, found;
    int64_t activities;
    Arena arena;
} Topics;

/* `entry` has what the activity earns in all. */
void topics_add(Topics *topics, const Json *activity, MonthEntry entry);
/* Writes the member `words`, and empties the totals. */
void topics_write(Buf *out, Topics *topics);
void topics_free(Topics *topics);

#endif
