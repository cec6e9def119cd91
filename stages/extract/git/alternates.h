/* Follows objects/info/alternates, through which a repository borrows the objects of others. */
#ifndef SKILLMILL_EXTRACT_ALTERNATES_H
#define SKILLMILL_EXTRACT_ALTERNATES_H

#include "common/base/strset.h"
#include "extract/git/findings.h"

/* Adds that folder of objects, and then all that it borrows from. */
void add_object_folders(StrSet *folders, const char *folder, Findings *findings);

#endif
