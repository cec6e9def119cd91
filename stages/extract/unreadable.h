/* Names what a file is when it is nothing that a source reads, and what to do about it. The texts are literals. */
#ifndef SKILLMILL_EXTRACT_UNREADABLE_H
#define SKILLMILL_EXTRACT_UNREADABLE_H

#include "common/base/str.h"

/* NULL unless `start` begins a kind of file that people often hand in by mistake. */
const char *why_unreadable(Str start);
/* To follow the message for a file that no source recognised; may be empty. */
const char *advice_for_unknown(Str start);

#endif
