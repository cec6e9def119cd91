/* Normalises a `person` record: its identity, its text, and the ids of the skills that it claims. */
#ifndef SKILLMILL_NORMALIZE_PERSON_H
#define SKILLMILL_NORMALIZE_PERSON_H

#include "common/base/json.h"

/* Writes the members into the open object. Returns NULL, or the reason to reject the record. */
const char *write_person(Buf *out, Arena *arena, const Json *person);

#endif
