/* Paths whose changes say nothing of the author's skill, from unearned-paths.tsv. Results are constants. */
#ifndef SKILLMILL_UNEARNED_H
#define SKILLMILL_UNEARNED_H

#include "common/base/str.h"

/* "vendored", "generated", "settings" or "binary"; empty for an ordinary path. A folder is given with its slash. */
Str unearned_reason(Str path);

#endif
