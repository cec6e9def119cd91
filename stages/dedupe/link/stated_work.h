/* The part of an overrides line `worked: PERSON | COMPANY | FROM | UNTIL` that follows the person. */
#ifndef SKILLMILL_DEDUPE_STATED_WORK_H
#define SKILLMILL_DEDUPE_STATED_WORK_H

#include "common/base/str.h"

/* Appends it as an item of `worked`. Returns NULL, or what was expected instead. */
const char *buf_add_stated_work(Buf *out, Str text);

#endif
