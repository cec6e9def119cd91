/* Chooses the few phrases that best say what a developer's commits in a repository were about (docs/themes.md). */
#ifndef SKILLMILL_DEDUPE_THEMES_H
#define SKILLMILL_DEDUPE_THEMES_H

#include "dedupe/words/background.h"
#include "dedupe/words/mentions.h"

/* Writes the member `themes`, unless there are none. */
void write_themes(Buf *out, Mentions *mentions, const Background *background, Str repo);

#endif
