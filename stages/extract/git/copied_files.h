/* Finds the files that a commit only copies in from another project: a subtree, or a library's folder. */
#ifndef SKILLMILL_EXTRACT_COPIED_FILES_H
#define SKILLMILL_EXTRACT_COPIED_FILES_H

#include "extract/git/changes.h"
#include "extract/git/commit.h"

/* Marks them as vendored. The batch must have been measured, since a folder that only moved is no copy. */
void mark_copied_files(ChangeBatch *batch, const ChangeRange *range, const Commit *commit);

#endif
