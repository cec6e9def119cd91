/* A histogram of strengths for each skill, from which percentiles are read. Censuses of parts of a population add up
 * to that of the whole. A Census owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_SCORE_CENSUS_H
#define SKILLMILL_SCORE_CENSUS_H

#include "common/base/json.h"
#include "common/base/strset.h"

typedef struct {
    int64_t step, people;
} CensusBar;

typedef VECTOR(CensusBar) Histogram; /* sorted by step */

typedef struct {
    StrSet skills;
    VECTOR(Histogram) histograms;
} Census;

void census_count(Census *census, Str skill, double strength);
void census_add_record(Census *census, const Json *record);
/* Writes a `census` record for each skill, sorted by skill. */
void census_emit(const Census *census);
/* The percentage of people with the skill who are no stronger; -1 if nobody was counted. */
int64_t census_percentile(const Census *census, Str skill, double strength);
void census_free(Census *census);

#endif
