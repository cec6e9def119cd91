/* Text for people about the link step's decisions, on standard output: --explain and --suggest. */
#ifndef SKILLMILL_DEDUPE_ADVICE_H
#define SKILLMILL_DEDUPE_ADVICE_H

#include "common/base/input.h"
#include "dedupe/link/matching.h"

/* Prints the chain of a `link` record if its id, or a name, address or login in it, is `wanted`. Says whether it did.
 */
bool explain_if_wanted(const Json *link, Str wanted);
/* Prints the pairs that are still apart as lines for the overrides file. `aliases` gives the records as they arrived.
 */
void print_suggestions(Clusters *clusters, const Edges *unsure_pairs, Input *aliases);

#endif
