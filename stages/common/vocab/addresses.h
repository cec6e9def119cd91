/* How much an e-mail address says about who someone is. Addresses are given in lower case. */
#ifndef SKILLMILL_ADDRESSES_H
#define SKILLMILL_ADDRESSES_H

#include "common/base/strset.h"
#include "common/record/identity.h"

typedef enum {
    ADDRESS_NONE,    /* empty, or a placeholder that anyone may use */
    ADDRESS_MACHINE, /* made up from a user and a host name; two people can produce it */
    ADDRESS_PERSONAL
} AddressKind;

AddressKind address_kind(Str address);
/* For an address whose local part is a SHA-1, as in GH Archive. */
bool is_personal_hashed_address(Str hashed);
/* Whether it has an account or a personal address, which then decide who it is. Otherwise it is only a name, and
 * means one person only in one place. `identity` is normalized. */
bool identity_stands_alone(const Identity *identity);
static inline Str address_local(Str address) { return str_before(address, '@'); }
static inline Str address_domain(Str address) { return str_from(address, address_local(address).length + 1); }
static inline bool is_no_reply_address(Str address) {
    return str_starts(address, STR("noreply@")) || str_starts(address, STR("no-reply@"));
}
/* Whether it is the UUID of a Subversion repository, which git-svn puts after a user's name in place of a domain. */
bool is_subversion_uuid(Str domain);
/* Whether the domain, or one that it lies within, is in the set. */
bool domain_within(const StrSet *domains, Str domain);
/* Free mail, a forge's relay or a placeholder: sharing such a domain means nothing. */
bool is_public_domain(Str domain);
/* "info", "github", "dev": a local part or a handle that many unrelated people use. Give only its letters and digits.
 */
bool is_generic_mailbox(Str squashed);

#endif
