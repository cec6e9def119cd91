/* Settles what the sources say of repositories: one record each, under its latest name, with its facts and its
 * project (the family that shares a root commit or a fork's parent). Memory follows the number of repositories,
 * and the commits of those that share a project. */
#ifndef SKILLMILL_DEDUPE_REPO_CLAIMS_H
#define SKILLMILL_DEDUPE_REPO_CLAIMS_H

#include "dedupe/step.h"

typedef struct RepoClaims RepoClaims;

RepoClaims *repo_claims_new(void);
/* Takes repo records, and activities for the names and ids that they mention. */
void repo_claims_take(RepoClaims *claims, const Record *record);
/* Hands on the settled records, sorted by name, and frees the claims. */
void repo_claims_finish(RepoClaims *claims, Sink sink);

#endif
