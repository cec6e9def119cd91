/* Tools that copy a change from another repository commit it under their own name, and name its author in the
 * message. */
#ifndef SKILLMILL_EXTRACT_SYNC_TOOLS_H
#define SKILLMILL_EXTRACT_SYNC_TOOLS_H

#include "common/record/identity.h"

/* If this line of a message names an original author, the "Name <address>" in it. */
Str original_author_in(Str line);
/* Such a line counts only under a machine's or a team's name: a person who writes one may be quoting. */
bool is_sync_tool(const Identity *author);

#endif
