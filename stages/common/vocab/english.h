/* The plain words of English (schemas/everyday-words.tsv), loaded on first use and kept for the whole run. */
#ifndef SKILLMILL_ENGLISH_H
#define SKILLMILL_ENGLISH_H

#include "common/base/str.h"

/* Whether a word in lower case is one of them, in any common form. */
bool is_plain_english(Str word);

#endif
