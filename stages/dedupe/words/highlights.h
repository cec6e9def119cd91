/* Chooses the few commits that best show what a developer built in a repository, and retells them. */
#ifndef SKILLMILL_DEDUPE_HIGHLIGHTS_H
#define SKILLMILL_DEDUPE_HIGHLIGHTS_H

#include "dedupe/words/themes.h"

/* Writes the member `highlights`, unless no subject can be retold. */
void write_highlights(Buf *out, const Mentions *mentions, const Themes *themes);

#endif
