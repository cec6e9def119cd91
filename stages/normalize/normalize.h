/* The normalize stage: rewrites each activity, person and repo record in its canonical form. */
#ifndef SKILLMILL_NORMALIZE_H
#define SKILLMILL_NORMALIZE_H

#include "common/record/options.h"

void normalize_records(const Arguments *paths, const Arguments *vouched);

#endif
