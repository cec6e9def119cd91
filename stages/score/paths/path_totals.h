/* Sums one developer's touches in one repository for each file and folder. It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_SCORE_PATH_TOTALS_H
#define SKILLMILL_SCORE_PATH_TOTALS_H

#include "common/base/json.h"
#include "score/paths/recent.h"
#include "score/paths/tree.h"

typedef struct {
    double strength;
    Day last;
    double units; /* of the month of `last`, not yet in the strength */
    int64_t commits, coauthored, reviews;
    Recent recent_commits, recent_reviews;
    double units_of_touch;
    bool is_in_use, is_in_touch;
} PathTotal;

typedef struct {
    VECTOR(PathTotal) totals;          /* by the tree's place */
    VECTOR(uint32_t) in_use, in_touch; /* places */
    Buf record;
} PathTotals;

/* Touches must come in the order of their days; 0 is an unknown one. */
void path_totals_add(PathTotals *totals, Tree *tree, const Json *touch, Day day, Day as_of);
/* Emits a `path_work` record for each place, and empties the totals. */
void path_totals_emit(PathTotals *totals, const Tree *tree, Str repo, Str developer, Day as_of);
void path_totals_free(PathTotals *totals);

#endif
