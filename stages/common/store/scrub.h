/* Takes forgotten people out of records of any type. Their own records go, except that what others inherit from one
 * (a commit's files, a question's tags) stays without an actor. In all other records their traces are struck.
 * Scrubbing twice changes nothing more. */
#ifndef SKILLMILL_SCRUB_H
#define SKILLMILL_SCRUB_H

#include "common/store/forgotten.h"

/* Appends what is left of `lines`, which are JSON objects that this program wrote, each with its newline. */
void scrub_lines(Forgotten *forgotten, Str lines, Buf *out);
/* The `commit` of an activity as extract writes it, found without parsing. */
Str commit_of_line(Str line);

#endif
