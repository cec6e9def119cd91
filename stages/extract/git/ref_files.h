/* Looks at the files that hold a repository's refs. Git passes over a branch that it cannot read and still succeeds,
 * so its listing alone cannot tell a broken branch from none. */
#ifndef SKILLMILL_EXTRACT_REF_FILES_H
#define SKILLMILL_EXTRACT_REF_FILES_H

#include "common/base/strset.h"
#include "extract/git/findings.h"
#include "extract/git/git.h"

/* Adds the name of each branch that is a file of its own, other than those that only name another. */
void find_loose_branches(const GitRepository *repository, StrSet *names, Findings *findings);
/* For one of those that git has not listed. */
void note_unlisted_branch(const GitRepository *repository, Str name, Findings *findings);
void check_packed_refs(const GitRepository *repository, Findings *findings);
/* For a HEAD that leads to no commit, which is sound if its branch has never had one. */
void check_unborn_head(const GitRepository *repository, Findings *findings);
/* For a folder that git refuses. It notes nothing if the cause is none of the usual ones. */
void explain_refusal(const GitRepository *repository, Findings *findings);

#endif
