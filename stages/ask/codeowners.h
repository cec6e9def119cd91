/* Drafts a CODEOWNERS file on standard output. */
#ifndef SKILLMILL_ASK_CODEOWNERS_H
#define SKILLMILL_ASK_CODEOWNERS_H

#include "ask/run.h"

/* For the folders at or below `paths`. */
void draft_codeowners(Run *run, Str repo, const StrList *paths);

#endif
