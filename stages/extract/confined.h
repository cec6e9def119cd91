/* Runs a conversion in a child process, for a library that some input makes abort or run on and on.
 * The caller owns the buffer. */
#ifndef SKILLMILL_EXTRACT_CONFINED_H
#define SKILLMILL_EXTRACT_CONFINED_H

#include "common/base/str.h"

/* Appends what `convert` makes of `text`. False if it died, or used that many seconds of processor time; what was
 * appended is then of no use. The child's messages are not shown. */
bool convert_confined(void (*convert)(Buf *out, Str text), Buf *out, Str text, unsigned seconds);

#endif
