/* Keys that lead from a given name or a cut-off user name to the one person in the project whom it fits. */
#ifndef SKILLMILL_DEDUPE_LINK_SHORT_NAME_KEYS_H
#define SKILLMILL_DEDUPE_LINK_SHORT_NAME_KEYS_H

#include "dedupe/link/key_writer.h"

void put_short_name_keys(const Writer *writer);

#endif
