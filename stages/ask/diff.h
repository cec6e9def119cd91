/* What a diff or a patch changes, and who wrote it. The texts are the arena's; the caller frees the list. */
#ifndef SKILLMILL_ASK_DIFF_H
#define SKILLMILL_ASK_DIFF_H

#include "common/base/str.h"

typedef struct {
    StrList paths; /* as they were before it, unless they are new */
    Str author;    /* from the header of `git show` or `git format-patch` */
} Diff;

/* Text that is not empty and not a diff ends the program. */
Diff diff_read(Arena *arena, const char *path);

#endif
