/* A person's accounts on GitHub, LinkedIn and Stack Exchange, from web addresses and user names. */
#ifndef SKILLMILL_EXTRACT_ACCOUNTS_H
#define SKILLMILL_EXTRACT_ACCOUNTS_H

#include "common/vocab/web_address.h"
#include "extract/person.h"

/* In any letter case; the network's own front page and its chat are no sites. */
bool is_stack_exchange_host(Str host);
/* Sets "stackexchange:SITE:USER". */
void set_site_account(Buf *account, Str site, int64_t user);

/* Each takes a user name or the address of a profile, and is false if it is neither. */
bool person_add_github(Person *person, Str text);
bool person_add_linkedin(Person *person, Str text);
/* An address that the person gives as their own. One of LinkedIn or Stack Exchange also gives the account. */
void person_add_link(Person *person, Str url);

#endif
