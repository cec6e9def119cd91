/* Says in a few words what a project is, from its own description. */
#ifndef SKILLMILL_SCORE_GLOSS_H
#define SKILLMILL_SCORE_GLOSS_H

#include "common/base/str.h"

/* Appends the repository's name and, in brackets, what it is: "acme/mill (a fast compiler for tensors)". */
void add_glossed_name(Buf *out, Str repo, Str description);

#endif
