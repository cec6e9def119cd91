/* Thins dated records that repeat the same facts, as the events of one repository do. Of equal records only the one
 * with the latest date is written, which is the one that dedupe would keep. It holds copies of a few thousand. */
#ifndef SKILLMILL_EXTRACT_LATEST_H
#define SKILLMILL_EXTRACT_LATEST_H

#include "common/base/str.h"

/* `record` is still open, and has no date; `seconds` is 0 if there is none. */
void latest_offer(const Buf *record, int64_t seconds);
/* Writes all that is held. */
void latest_flush(void);

#endif
