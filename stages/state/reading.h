/* Walks over what a state and its runs hold. What a handler is given lasts only for the call. */
#ifndef SKILLMILL_STATE_READING_H
#define SKILLMILL_STATE_READING_H

#include "common/store/cache.h"

typedef void (*JsonHandler)(void *context, const Json *json);

/* Each line of a file that this program wrote. A fault in it ends the program. */
void each_json_line(const char *path, JsonHandler handle, void *context);
/* Each input's cache, open and locked. */
void each_cache(const char *state, void (*handle)(void *context, Cache *cache), void *context);
/* Each line of every cache's parts up to `last`. */
void each_cached_record(const char *state, CachePart last, JsonHandler handle, void *context);

#endif
