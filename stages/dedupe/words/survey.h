/* What only the whole of a repository's history can tell of one commit: which words are common there, which commit was
 * the first, and which of several began a path. Commits wait on disk, and one repository's words are held at a time.
 * Zero-initialise a Survey. */
#ifndef SKILLMILL_DEDUPE_SURVEY_H
#define SKILLMILL_DEDUPE_SURVEY_H

#include "common/base/json.h"
#include "common/base/sorter.h"

typedef struct {
    Sorter sorter;
    Buf key, line;
} Survey;

/* `json` is the `survey` of a repo record, and lasts for the call. */
typedef void (*SurveyHandler)(void *context, uint32_t entry, int64_t commits, Str json);

/* Takes an author's activity from git. `entry` is the caller's number for its repository. */
void survey_add(Survey *survey, uint32_t entry, const Json *commit);
/* Also frees it. */
void survey_finish(Survey *survey, SurveyHandler handle, void *context);

#endif
