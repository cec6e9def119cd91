/* Whether the counts in a manifest agree with each other, and with the lines in the run's files. */
#ifndef SKILLMILL_STATE_COUNT_CHECKS_H
#define SKILLMILL_STATE_COUNT_CHECKS_H

#include "common/base/document.h"

/* Appends a line to the caller's `faults` for each count that does not agree. False if the manifest lacks a count,
 * or has one that no run could give. */
bool check_counts(const json_t *manifest, const char *run, Buf *faults);

#endif
