/* Sums one developer's activities in one repository: by month, skill, language, area, role and topic, with the
 * best evidence for each skill. It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_REPO_TOTALS_H
#define SKILLMILL_DEDUPE_REPO_TOTALS_H

#include "common/base/tally.h"
#include "dedupe/words/mentions.h"
#include "dedupe/words/started.h"
#include "dedupe/words/topics.h"

enum { EVIDENCE_PER_SKILL = 3 };

typedef struct {
    double merit;
    Buf json;
} Evidence;

typedef struct {
    Evidence best[EVIDENCE_PER_SKILL];
} SkillEvidence;

typedef struct {
    const Background *background; /* of the repository; the caller sets it */
    StrSet skills;
    MonthCells months;              /* by skill, and NO_ID for the repository as a whole */
    VECTOR(SkillEvidence) evidence; /* by skill; may be longer than `skills`, to keep its buffers */
    Tally lines, language_commits, areas, kinds, roles;
    Topics topics;
    Mentions mentions;
    Started started;
    int64_t reached;
} RepoTotals;

/* `weight` is what the activity earns of its `work`; with 0 it is only counted. */
void repo_totals_add(RepoTotals *totals, const Json *activity, ActivityKind kind, double weight, bool is_corroborated);
/* Writes the member `work`, with its kind and the points that an activity of that weight earns. */
void write_earned_work(Buf *out, const Json *work, double weight);
/* Writes the members into the open object, and empties the totals. */
void repo_totals_write(Buf *out, RepoTotals *totals, Str repo);
void repo_totals_free(RepoTotals *totals);

#endif
