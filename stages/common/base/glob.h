/* Path patterns as in .gitattributes: '*', '?' and [sets] stop at a slash, and "**" does not. */
#ifndef SKILLMILL_GLOB_H
#define SKILLMILL_GLOB_H

#include "common/base/str.h"

/* Matches the whole path, in time proportional to the product of the two lengths at worst. */
bool glob_match(Str pattern, Str path);

#endif
