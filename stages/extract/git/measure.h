/* Reads the two sides of one changed file and fills in its lines, language, imports and marks. It is quickest when a
 * path's changes come in a row, newest first. The Measurer owns its working memory; results go to the batch's arena. */
#ifndef SKILLMILL_EXTRACT_MEASURE_H
#define SKILLMILL_EXTRACT_MEASURE_H

#include "extract/content/line_diff.h"
#include "extract/git/changes.h"

/* What the top of a file says. It holds for any text of that path that starts with the same bytes. */
typedef struct {
    const Language *language;
    bool marked_generated, minified;
    Str imports;
    size_t imports_end;
} Top;

typedef struct {
    ChangeBatch *batch;
    LineDiffer differ;
    StrSet found, found_before;
    StrList formats; /* those of last_top */
    Buf old_code, new_code, json;
    Buf with_newlines[2], without_regions[2]; /* of the old and the new text */
    /* The last change's old side, which is usually the next one's new side. */
    Object *last_blob;
    ObjectId last_id;
    uint32_t last_path;
    size_t last_same_start;
    bool last_was_read, last_may_have_regions;
    bool last_was_verbatim; /* it was measured as it stands in the blob */
    Top last_top;
} Measurer;

/* Returns the share of the file that stayed, from 0 to 1. */
double measure_change(Measurer *measurer, FileChange *change);
void measurer_free(Measurer *measurer);

#endif
