/* Which file is the README, and which repositories it links to. */
#ifndef SKILLMILL_EXTRACT_README_H
#define SKILLMILL_EXTRACT_README_H

#include "common/base/strset.h"

/* Only the one at the top of the repository, or in .github/. */
bool is_readme(Str path);
/* The forge on which `text` links to that owner/name, as a constant; empty if there is none. */
Str host_linked_with(Str text, Str repository);
/* Adds, in lower case, the first few repositories that `text` links to and that differ from that one only in their
 * owner. A fork's README usually still links to where it came from. */
void add_linked_namesakes(StrSet *namesakes, Str text, Str repository);

#endif
