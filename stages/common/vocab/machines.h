/* Whether a name and an address are a machine's or a team's, by bots.tsv alone. How an author behaves is for the
 * caller to add. */
#ifndef SKILLMILL_MACHINES_H
#define SKILLMILL_MACHINES_H

#include "common/record/identity.h"

typedef enum {
    LOOKS_UNCLEAR,
    LOOKS_HUMAN, /* a common given name or surname, whatever the address: a service may commit for a person */
    LOOKS_MECHANICAL
} Looks;

/* Tells whether a folded word names a technology, as "eslint" in "eslintbot" does. */
typedef bool (*TechnologyTest)(Str word);

/* `identity` is normalized. `is_technology` may be NULL, so that extract need not depend on the skills. */
Looks looks_of(const Identity *identity, TechnologyTest is_technology);

#endif
