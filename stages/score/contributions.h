/* A developer's contributions: what was measured in each repository, with claims filling what was not.
 * They borrow from the developer record; the caller frees the list. */
#ifndef SKILLMILL_SCORE_CONTRIBUTIONS_H
#define SKILLMILL_SCORE_CONTRIBUTIONS_H

#include "common/record/months.h"

typedef struct {
    Str name;
    const Json *repo, *claim; /* one of them may be NULL */
    Str claimed_by;
    MonthRow total;
    unsigned claimed_kinds; /* a bit for each count that the claim filled */
    bool claimed_span, on_github;
    double weight;
} Contribution;

typedef VECTOR(Contribution) Contributions;

/* Replaces the contents of `list`, heaviest first. */
void list_contributions(Contributions *list, const Json *developer, Day as_of);
/* Appends the repository's web address, or nothing if it is unknown. */
void buf_add_repo_url(Buf *out, const Contribution *contribution);
void write_contributions(Buf *out, const Contributions *list, const Json *developer, Day as_of);
/* The first day of a YYYY, YYYY-MM or YYYY-MM-DD; 0 for anything else. */
Day day_of_partial_date(Str text);

#endif
