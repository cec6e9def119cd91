/* Author lines that name several people, as pairing tools write them: "A and B", "A & B", "A, B and C". */
#ifndef SKILLMILL_AUTHOR_LINES_H
#define SKILLMILL_AUTHOR_LINES_H

#include "common/record/identity.h"

typedef VECTOR(Identity) IdentityList;

/* Whether the line names several people. If so, they replace the contents of `people`, pointing into `line`.
 * One of them gets the line's address if it spells their name and nobody else's. */
bool split_author_line(const Identity *line, IdentityList *people);

#endif
