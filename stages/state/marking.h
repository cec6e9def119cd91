/* Marks all that identifies a person, and nothing that identifies another profile. */
#ifndef SKILLMILL_STATE_MARKING_H
#define SKILLMILL_STATE_MARKING_H

#include "state/person.h"

/* `others` starts empty, gets everyone else's marks, and must last as long as `marks` is used.
 * Returns whether another profile shares an address or an account with them. */
bool person_mark(const Person *person, const char *state, Forgotten *marks, Forgotten *others);
/* What a published profile's alias shows of its owner. */
void mark_published_alias(Forgotten *marks, const Json *alias);

#endif
