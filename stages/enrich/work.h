/* What a developer's work implies: their roles, and the skills that a repository's topics imply. */
#ifndef SKILLMILL_ENRICH_WORK_H
#define SKILLMILL_ENRICH_WORK_H

#include "common/base/json.h"

/* Adds `repos`, each with its `roles` and its implied skills (`lent`), and the overall `roles`, to the open object. */
void write_work(Buf *out, const Json *developer);

#endif
