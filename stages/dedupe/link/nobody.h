/* Aliases that are no machine's, but name no one person either: placeholders, pairs, and half a name from a pair's
 * line. They are linked like any other, and make no profile by themselves. */
#ifndef SKILLMILL_DEDUPE_LINK_NOBODY_H
#define SKILLMILL_DEDUPE_LINK_NOBODY_H

#include "dedupe/link/keys.h"

/* Whether its commits were credited to each of several people. The mailmap may say that it is one. */
bool is_line_of_several(const AliasFacts *alias);
bool names_nobody(const AliasFacts *alias);
/* The local part of a personal address, as a handle for someone whose only name is a placeholder. Empty if it is one
 * that many use. */
Str handle_in_address(const Identity *identity);

#endif
