/* The text of HTML, through Gumbo. Both functions append to a buffer that the caller owns. */
#ifndef SKILLMILL_EXTRACT_HTML_H
#define SKILLMILL_EXTRACT_HTML_H

#include "common/base/str.h"

bool looks_like_html(Str start);
/* What a reader sees, from the first <h1> on if there is one, with a line for each block and for each of two
 * elements that touch. Returns NULL, or why the markup cannot be read. */
const char *html_add_lines(Buf *out, Str html);
/* A short text without markup, with its character references undone. */
void html_add_unescaped(Buf *out, Str text);

#endif
