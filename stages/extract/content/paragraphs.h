/* The headings and prose of a README in Markdown, HTML, reStructuredText or AsciiDoc, as plain text. Code, lists,
 * tables, comments, pictures and badges are left out. Paragraphs owns its text. */
#ifndef SKILLMILL_EXTRACT_PARAGRAPHS_H
#define SKILLMILL_EXTRACT_PARAGRAPHS_H

#include "common/base/str.h"

typedef struct {
    Str text;
    bool is_heading;
    bool is_mostly_links; /* such as a row of translations or a menu */
} Paragraph;

typedef struct {
    VECTOR(Paragraph) list;
    Arena arena;
} Paragraphs;

void read_paragraphs(Paragraphs *paragraphs, Str readme);
void paragraphs_free(Paragraphs *paragraphs);
/* Appends the text without inline markup and emoji. Returns how many of its bytes are the text of links. */
size_t add_plain_text(Buf *out, Str marked_up);

#endif
