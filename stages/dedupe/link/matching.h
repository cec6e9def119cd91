/* Applies the rules in order: among aliases that share a key, it joins those that may be joined. */
#ifndef SKILLMILL_DEDUPE_MATCHING_H
#define SKILLMILL_DEDUPE_MATCHING_H

#include "dedupe/link/clusters.h"
#include "dedupe/link/keys.h"

typedef VECTOR(Edge) Edges;

/* `unsure_pairs`, unless NULL, gets the likely pairs that were left apart. The caller frees it. */
void apply_rules(Clusters *clusters, KeyFiles *files, Edges *unsure_pairs);

#endif
