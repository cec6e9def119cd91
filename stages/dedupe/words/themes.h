/* Chooses the few phrases that best say what a developer's commits in a repository were about (docs/themes.md). */
#ifndef SKILLMILL_DEDUPE_THEMES_H
#define SKILLMILL_DEDUPE_THEMES_H

#include "dedupe/words/background.h"
#include "dedupe/words/mentions.h"

enum { MOST_THEMES = 5 };

typedef struct {
    uint32_t phrases[MOST_THEMES];
    size_t count;
} Themes;

/* Writes the member `themes`, unless there are none, and returns them. */
Themes write_themes(Buf *out, Mentions *mentions, const Background *background, Str repo);

#endif
