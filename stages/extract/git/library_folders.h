/* The folders of HEAD that hold copies of other projects, told by their licences and places. Upgrading one is no more
 * the author's work than copying it in was. LibraryFolders owns its lists; zero-initialise it. */
#ifndef SKILLMILL_EXTRACT_LIBRARY_FOLDERS_H
#define SKILLMILL_EXTRACT_LIBRARY_FOLDERS_H

#include "common/base/strset.h"
#include "extract/git/tree.h"

typedef struct {
    StrSet folders;            /* that have a licence; the top is the empty one */
    VECTOR(ObjectId) licences; /* by folder */
} LibraryFolders;

/* Adds the words of the copyright holders in that blob, if it can be read, and its title unless `titles` is NULL. */
void read_licence(ObjectStore *store, const ObjectId *licence, StrSet *holders, StrSet *titles);
void library_folders_note(LibraryFolders *libraries, const TreeChange *file);
/* Appends them as attribute rules to an open array, and frees the lists. `repository` is owner/name. */
void library_folders_write(Buf *rules, LibraryFolders *libraries, ObjectStore *store, Str repository);

#endif
