/* Strikes a state's forgotten people from text. It stands between strike.h and the code that uses Jansson, since
 * strike.h brings in json.h, whose names clash with Jansson's. */
#ifndef SKILLMILL_STATE_NAME_FILTER_H
#define SKILLMILL_STATE_NAME_FILTER_H

#include "common/base/str.h"

typedef struct NameFilter NameFilter;

/* NULL if nobody has been forgotten. The caller closes it. */
NameFilter *name_filter_open(const char *state);
/* `text` itself if there is nothing to strike, or else the filter's own text, which lasts until the next call. */
Str name_filter_apply(NameFilter *filter, Str text);
void name_filter_close(NameFilter *filter);

#endif
