/* Reads an object that is a file of its own. `git cat-file` cannot be left to do it: it passes on a wrong length as it
 * stands, and each side then waits for the other. */
#ifndef SKILLMILL_EXTRACT_LOOSE_H
#define SKILLMILL_EXTRACT_LOOSE_H

#include "extract/git/git.h"
#include "extract/git/object.h"

/* OBJECT_MISSING unless `file` holds exactly the object of that id. */
ObjectStatus loose_read(Str file, const ObjectId *id, size_t id_length, size_t size_limit, Object **object);

#endif
