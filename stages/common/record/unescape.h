/* Reads through the escapes that text picks up on its way: percent signs, backslashes, HTML entities and full-width
 * forms. An Unescaped owns its memory; zero-initialise it. */
#ifndef SKILLMILL_UNESCAPE_H
#define SKILLMILL_UNESCAPE_H

#include "common/base/str.h"

typedef struct {
    Buf text;
    VECTOR(uint32_t) origins; /* where each byte of `text` came from, and then the original's length */
} Unescaped;

/* Whether an escape may start with this byte. */
static inline bool may_start_escape(char c) { return c == '%' || c == '&' || c == '\\' || c == '\xEF' || c == '\xE2'; }
void unescape(Unescaped *out, Str text);
void unescaped_free(Unescaped *unescaped);

#endif
