/* Writes one `profile` from a developer and their scored skills. The Profiler owns its working memory. */
#ifndef SKILLMILL_SCORE_PROFILE_H
#define SKILLMILL_SCORE_PROFILE_H

#include "score/census.h"
#include "score/contributions.h"
#include "score/strength.h"

typedef struct {
    Day as_of;
    Census census;
    SkillSheet sheet, topics;
    Contributions contributions;
    Buf record, text;
} Profiler;

/* Leaves the profile in `record`. */
void write_profile(Profiler *profiler, const Json *developer);
void profiler_free(Profiler *profiler);

#endif
