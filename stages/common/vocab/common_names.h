/* Which given names and surnames are common, from common-names.tsv and nicknames.tsv. Each takes one folded word. */
#ifndef SKILLMILL_COMMON_NAMES_H
#define SKILLMILL_COMMON_NAMES_H

#include "common/base/str.h"

bool is_common_given_name(Str word);
bool is_common_surname(Str word);
/* The formal names that it is short for, comma-separated. */
Str formal_names_of(Str given);

#endif
