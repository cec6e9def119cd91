/* Infers the login of someone whom no source gives one, from the forks that their pull requests came from and from
 * owner files. This happens after linking, so a wrong guess can join nobody. The hints live in the roster. */
#ifndef SKILLMILL_DEDUPE_LOGINS_H
#define SKILLMILL_DEDUPE_LOGINS_H

#include "dedupe/people/roster.h"

/* `use` is an item of the link's `uses`. */
void add_fork_hints(Roster *roster, const Json *link, const Json *use, const Membership *membership);
/* `entry` is an item of a repository's `owners`. */
void add_owner_file_hint(Roster *roster, const Membership *membership, const Json *entry);
/* After the last hint: sets each person's `inferred`. */
void infer_logins(Roster *roster);
/* Writes the member `inferred_login`, if they have one. */
void write_inferred_login(Buf *out, const Roster *roster, uint32_t person, Repos *repos);

#endif
