/* Sets of words from the tables that have a `kind` column and a list of values. The caller owns the set. */
#ifndef SKILLMILL_WORD_LIST_H
#define SKILLMILL_WORD_LIST_H

#include "common/base/strset.h"

/* Adds the comma-separated values in `column` of each row of that kind. */
void word_list_load(StrSet *set, const char *table, const char *column, const char *kind);

#endif
