/* Profiles as one CSV with a row a person, for a spreadsheet or an applicant-tracking system.
 * Rows are appended, without their line end, to a buffer that the caller owns. */
#ifndef SKILLMILL_FLAT_CSV_H
#define SKILLMILL_FLAT_CSV_H

#include "common/base/json.h"

/* `inserted` is the caller's own cells, each after a comma. They keep their place, before the columns of later
 * releases. */
void flat_csv_add_header(Buf *out, Str inserted);
void flat_csv_add_row(Buf *out, const Json *profile, Str inserted);

#endif
