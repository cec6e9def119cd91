/* Tells machines from people, by bots.tsv and by how they behave. */
#ifndef SKILLMILL_DEDUPE_BOTS_H
#define SKILLMILL_DEDUPE_BOTS_H

#include "common/record/identity.h"

/* An alias that names nobody is kept from profiles as a bot is, unless it is linked to a person. */
typedef enum { AUTHOR_PERSON, AUTHOR_NOBODY, AUTHOR_BOT } AuthorKind;

/* `alias` is the alias record that holds `identity`. */
bool is_bot(const Identity *identity, const Json *alias);

#endif
