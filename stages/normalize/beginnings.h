/* Which folders and files a commit began that are still in the repository, under their own paths or moved.
 * PresentCode owns its memory; a zeroed one knows no file. */
#ifndef SKILLMILL_NORMALIZE_BEGINNINGS_H
#define SKILLMILL_NORMALIZE_BEGINNINGS_H

#include "normalize/file_weights.h"

typedef struct {
    StrSet paths;                    /* of files, and of folders with their slash */
    VECTOR(int64_t) files_in;        /* by path; 0 for a file */
    StrSet endings;                  /* the last one or two parts of each path */
    VECTOR(uint32_t) path_of_ending; /* NO_ID if several end so */
    Buf repo, scratch;
} PresentCode;

void present_code_load(PresentCode *code, const Json *repo);
/* Writes the member `started`, unless the commit began nothing. */
void write_beginnings(Buf *out, PresentCode *code, const WeighedFiles *files, const Json *commit);
void present_code_free(PresentCode *code);

#endif
