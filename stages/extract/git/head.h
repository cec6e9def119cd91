/* What today's HEAD says of a repository: its mailmap, attributes, ignored revisions, folders, own modules,
 * dependencies, description and owner files. */
#ifndef SKILLMILL_EXTRACT_HEAD_H
#define SKILLMILL_EXTRACT_HEAD_H

#include "extract/git/naming.h"
#include "extract/git/object_store.h"

/* Adds those members to the open repo record. A README that links to the repository can fill in `names->url`.
 * False if only a part could be read; the store's findings say why. */
/* `is_present` is false if the history is read only up to an earlier day. */
bool write_head_facts(Buf *record, ObjectStore *store, const ObjectId *tree, RepositoryNames *names, bool with_mailmap,
                      bool is_present);

#endif
