/* Builds one `developer` record from their link record, their claims, and their activities in the order of
 * repository and thing. Only one repository's totals are held at a time. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_DEVELOPER_H
#define SKILLMILL_DEDUPE_DEVELOPER_H

#include "dedupe/credit.h"
#include "dedupe/day_totals.h"
#include "dedupe/people/teamwork.h"
#include "dedupe/repo_totals.h"
#include "dedupe/repos.h"

typedef struct {
    Buf record, claims;
    Buf repo; /* the one being summed */
    bool in_site, lumps_repos, has_content;
    RepoTotals totals;
    DayTotals days;
    Teamwork *teamwork; /* borrowed; the caller sets it */
    StrSet sources, domains;
    StrSet changes; /* what tells each of theirs in this repository */
    VECTOR(MonthRow) domain_use;
    Buf text;
} Developer;

void developer_start(Developer *developer, const Json *link);
void developer_add_claim(Developer *developer, const Json *person);
/* Returns what the activity earns of its work, and marks `credit` if they have made the same change there already. */
double developer_add_activity(Developer *developer, const Json *activity, ActivityKind kind, Credit *credit,
                              Repos *repos);
/* Completes `record`. */
void developer_end(Developer *developer, Repos *repos);
void developer_free(Developer *developer);

#endif
