/* The form in which topics are compared, so that "eager mode", "EagerMode" and "eager_modes" are one. */
#ifndef SKILLMILL_TOPIC_KEY_H
#define SKILLMILL_TOPIC_KEY_H

#include "common/base/str.h"

/* Appends the letters and digits of `text`, folded, with its last word in the singular. */
void buf_add_topic_key(Buf *out, Str text);

#endif
