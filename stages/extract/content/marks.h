/* A changed file's marks: its formats, as "format:name", and by format-parts.tsv the parts that the change touches,
 * such as "terraform:aws_s3_bucket". They are added to a set that the caller owns. */
#ifndef SKILLMILL_EXTRACT_MARKS_H
#define SKILLMILL_EXTRACT_MARKS_H

#include "common/base/strset.h"

typedef struct {
    Str text;                 /* after the change */
    size_t first_changed;     /* a position in it */
    const StrList *new_lines; /* lines of it, in order */
} Edit;

void find_marks(const StrList *formats, const Edit *edit, StrSet *found);

#endif
