/* Writes what follows from the catalogue and is kept in the repository. Text is appended to the caller's buffer. */
#ifndef SKILLMILL_DESCRIBE_H
#define SKILLMILL_DESCRIBE_H

#include "common/record/catalogue.h"

void add_json_schema(Buf *out, const ObjectType *record);
/* TypeScript's view of a profile and of all that it holds. */
void add_profile_declarations(Buf *out);

#endif
