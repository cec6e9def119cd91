/* Retells a commit's subject as something that was done (schemas/deeds.tsv): "[JIT] Add an eager mode (#12)" becomes
 * "added an eager mode (JIT)". The table is loaded on first use and kept for the whole run. */
#ifndef SKILLMILL_DEDUPE_DEEDS_H
#define SKILLMILL_DEDUPE_DEEDS_H

#include "common/base/str.h"

/* Replaces the contents of `told`, and returns how good a highlight it makes: about 1, or 0 if it cannot be retold. */
double retell_subject(Buf *told, Str subject, Buf *scratch);

#endif
