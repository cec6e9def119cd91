/* Looks for damage where reading does not come. A night reads only new commits, so it compares the files of objects
 * with a stamp of them from the last good night, and looks closely only if one of those has changed or gone. */
#ifndef SKILLMILL_EXTRACT_AUDIT_H
#define SKILLMILL_EXTRACT_AUDIT_H

#include "extract/git/tips.h"

typedef struct {
    int64_t newest; /* the last change to any of the files, in nanoseconds */
    uint64_t sum;   /* of the hashes of their names, sizes and times */
} ObjectStamp;

/* Stamps the files as they are now. `is_intact` says whether files have at most been added since `earlier`. */
ObjectStamp stamp_objects(const ObjectStore *store, ObjectStamp earlier, bool *is_intact);
bool has_objects_of_its_own(const ObjectStore *store);
/* Checks the indexes that are newer than the stamp, and their packs as far as that is cheap. */
void audit_new_packs(ObjectStore *store, ObjectStamp earlier);
/* Checks every file that is newer than the stamp, whatever it costs. */
void audit_changed_files(ObjectStore *store, ObjectStamp earlier);
/* Has git walk all that the branches reach, and notes what is missing. */
void audit_reach(ObjectStore *store, const Tips *tips);

#endif
