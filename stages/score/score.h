/* The score stage: a census, and then profiles scored against it. */
#ifndef SKILLMILL_SCORE_H
#define SKILLMILL_SCORE_H

#include "common/base/date.h"
#include "common/record/options.h"

typedef struct {
    Day as_of;
    bool only_census;
    const char *census; /* a file to score against; without one the input waits on disk until it has been counted */
} ScoreSettings;

void score_developers(const ScoreSettings *settings, const Arguments *paths);

#endif
