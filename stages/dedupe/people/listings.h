/* Whom a repository's owner files mean. An entry is matched only among the people who have worked in that repository,
 * after linking, so it can neither make, join nor rename anyone. Listings own their memory. Zero-initialise them. */
#ifndef SKILLMILL_DEDUPE_LISTINGS_H
#define SKILLMILL_DEDUPE_LISTINGS_H

#include "dedupe/people/roster.h"

typedef struct {
    const Membership *member;
    Str path;
    bool is_former;
} Listing;

typedef struct {
    VECTOR(Listing) list; /* sorted by member, and then from the file nearest the top */
    StrSet paths;
} Listings;

/* Takes a closed roster. It also infers the logins, since owner files both give and use them. */
void listings_find(Listings *listings, Roster *roster, Repos *repos);
/* Writes the members `listed_in` and `listed_as_former_in`. */
void listings_write(Buf *out, const Listings *listings, const Membership *member);
void listings_free(Listings *listings);

#endif
