/* The modules and packages that a project had before they were renamed or removed. Old commits still import them, and
 * they are no more somebody else's than today's are. */
#ifndef SKILLMILL_EXTRACT_FORMER_MODULES_H
#define SKILLMILL_EXTRACT_FORMER_MODULES_H

#include "extract/git/history.h"
#include "extract/git/object_store.h"

/* Adds `former_modules` to the open repo record, from a sample of the commits that depends only on which there are. */
void write_former_modules(Buf *record, ObjectStore *store, const History *history, const ObjectId *head_tree);

#endif
