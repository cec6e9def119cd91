/* The commits that make one change, in a Group. Within a repository one of them is the original and the rest are
 * repeats. Between repositories only the step "fold" can tell, so each original gets a list of the others.
 * A SameChange borrows from the Group, and can be filled again for the next. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_SAME_CHANGE_H
#define SKILLMILL_DEDUPE_SAME_CHANGE_H

#include "dedupe/group.h"

typedef struct {
    StrSet repos;
    VECTOR(const Json *) originals; /* by repository */
    VECTOR(const Json *) rivals;    /* the originals that earn something, the best backed first */
} SameChange;

void same_change_find(SameChange *change, const Group *group);
/* Writes `repeat` or `copies`, if either applies to the activity, into the open object. */
void same_change_write(Buf *out, const SameChange *change, const Json *activity);
void same_change_free(SameChange *change);

#endif
