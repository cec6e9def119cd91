/* A repository's survey (survey.h), ready for look-ups. It owns its memory; a zeroed one knows nothing. */
#ifndef SKILLMILL_DEDUPE_BACKGROUND_H
#define SKILLMILL_DEDUPE_BACKGROUND_H

#include "common/base/tally.h"

typedef struct {
    int64_t commits_with_words;
    Tally common_words; /* commits, by topic key */
    Buf first_commit;
    StrSet disputed_paths, settled_disputes; /* the second has a commit and then a path */
} Background;

void background_read(Background *background, const Json *survey);
/* Whether no other commit has a better claim to have begun the path. */
bool is_true_beginning(const Background *background, Str commit, Str path);
void background_free(Background *background);

#endif
