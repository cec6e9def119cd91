/* Cells of CSV that are safe to open in a spreadsheet, print on a terminal and feed to psql.
 * They are appended to a buffer that the caller owns. */
#ifndef SKILLMILL_CSV_WRITER_H
#define SKILLMILL_CSV_WRITER_H

#include "common/base/str.h"

/* Quotes where needed, puts an apostrophe before what would be read as a formula, and turns control characters
 * other than a line feed into spaces. */
void csv_add_text(Buf *out, Str text);

#endif
