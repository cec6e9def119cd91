/* People who commit under a handle sign off under their name. These keys tie the two together. */
#ifndef SKILLMILL_DEDUPE_LINK_SIGN_OFF_KEYS_H
#define SKILLMILL_DEDUPE_LINK_SIGN_OFF_KEYS_H

#include "dedupe/link/key_writer.h"

void put_sign_off_keys(const Writer *writer);

#endif
