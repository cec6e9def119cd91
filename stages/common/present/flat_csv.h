/* Profiles as one CSV with a row a person, for a spreadsheet or an applicant-tracking system.
 * Rows are appended, without their line end, to a buffer that the caller owns. */
#ifndef SKILLMILL_FLAT_CSV_H
#define SKILLMILL_FLAT_CSV_H

#include "common/base/json.h"

void flat_csv_add_header(Buf *out);
void flat_csv_add_row(Buf *out, const Json *profile);

#endif
