/* The canonical spelling of names, addresses, accounts, repositories and dates.
 * Results are the text given, a part of it, or live in the arena. */
#ifndef SKILLMILL_SPELLING_H
#define SKILLMILL_SPELLING_H

#include "common/record/identity.h"

Str clean_text(Arena *arena, Str text);
/* Without titles, brackets, an affiliation and a Windows domain, and given name first. A quoted nickname stays. */
Str clean_person_name(Arena *arena, Str name);
/* Lower case, without a +tag, git-svn's UUID after a whole address or, for Gmail, dots. */
Str canonical_address(Arena *arena, Str email);
/* Fills in `clean_name` and `address`, and the login and id that a GitHub noreply address holds. */
void normalize_identity(Arena *arena, Identity *identity);
/* "owner/name", also from a URL. */
Str canonical_repo_name(Arena *arena, Str name);
/* ISO 8601, or nothing if the date is unreadable or is what a clock shows when it is not set. */
Str plausible_date(Arena *arena, Str date);

#endif
