/* Splits names that a page printed with nothing between them, such as "pytorchmlircompiler". */
#ifndef SKILLMILL_EXTRACT_PAGE_UNGLUE_H
#define SKILLMILL_EXTRACT_PAGE_UNGLUE_H

#include "common/base/str.h"

/* Appends the pieces, which point into `text`. It knows the skills, and the words and pairs of words in `context`;
 * what lies between known names is one piece. */
void split_glued(StrList *pieces, Str text, Str context);

#endif
