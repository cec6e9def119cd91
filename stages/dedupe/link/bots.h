/* Tells machines from people, by bots.tsv and by how they behave. */
#ifndef SKILLMILL_DEDUPE_BOTS_H
#define SKILLMILL_DEDUPE_BOTS_H

#include "common/record/identity.h"

/* `alias` is the alias record that holds `identity`. */
bool is_bot(const Identity *identity, const Json *alias);

#endif
