/* Words that mean something besides a person. Each function takes folded words with single spaces between them. */
#ifndef SKILLMILL_STATE_EVERYDAY_H
#define SKILLMILL_STATE_EVERYDAY_H

#include "common/base/str.h"

/* An ordinary word in any common form, a skill, a common name or a mailbox that many people use. */
bool is_everyday_word(Str words);
/* "thanks", "by": what follows is likely a person. */
bool is_word_of_credit(Str word);

#endif
