/* Addresses that are a forgotten person's only because a repository says so. A tie holds for that repository's own
 * commits, and is never made to someone who has a profile. */
#ifndef SKILLMILL_TIES_H
#define SKILLMILL_TIES_H

#include "common/store/forgotten.h"

/* With a name, the tie holds only for those who use the address under that name. */
void tie_add(Forgotten *forgotten, Str address, Str name, Str repo);
/* Ties what a repo record's mailmap gives for the same person as a forgotten address. */
void ties_follow_mailmap(Forgotten *forgotten, const Json *repo);
/* Whether the address is forgotten everywhere, or tied in that repository. */
bool is_their_address_in(Forgotten *forgotten, Str address, Str repo);
bool is_tied(Forgotten *forgotten, const Json *identity, Str repo);
bool is_tied_record(Forgotten *forgotten, const Json *record);

#endif
