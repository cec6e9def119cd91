/* Keeps one repository's word from joining a stranger to someone who has worked elsewhere. A name that a mailmap
 * gives does not hide the one that was spelled. */
#ifndef SKILLMILL_DEDUPE_LINK_STRANGERS_H
#define SKILLMILL_DEDUPE_LINK_STRANGERS_H

#include "dedupe/link/clusters.h"

/* Whether the sets of two aliases that share a key may be joined in that round. */
bool may_be_joined(Clusters *clusters, Round round, uint32_t a, uint32_t b, bool is_local_key);

#endif
