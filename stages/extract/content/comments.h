/* Tells a source text's code from its comments and long strings, by comment-syntax.tsv. It is no parser: a regular
 * expression or a here-document can mislead it. Results point into the text, or into the caller's buffer. */
#ifndef SKILLMILL_EXTRACT_COMMENTS_H
#define SKILLMILL_EXTRACT_COMMENTS_H

#include "common/vocab/languages.h"

typedef struct CommentSyntax CommentSyntax;

/* Reads a text from its start. */
typedef struct {
    const CommentSyntax *syntax; /* NULL reads everything as code */
    Str text;
    size_t at;
} CodeReader;

/* NULL if its comments are not known. The language may itself be NULL. */
const CommentSyntax *comment_syntax_of(const Language *language);
/* The next line, trimmed, without comments and with long strings emptied. False at the end. */
bool next_code_line(CodeReader *reader, Buf *scratch, Str *line);
/* Moves on to `position`, or past it if it lies inside a comment or a long string. */
void skip_code_to(CodeReader *reader, size_t position);
/* Appends each such line. */
void add_code_lines(Buf *out, const CommentSyntax *syntax, Str text);

/* A quick test of one line out of context: true if it reads as a statement and has no comment. */
bool is_plainly_code(const CommentSyntax *syntax, Str line);
/* Whether the texts differ only in comments and spacing. That many bytes at their ends must be equal. */
bool have_same_code(const CommentSyntax *syntax, Str a, Str b, size_t same_start, size_t same_end);

#endif
