/* A run's manifest.json on disk. */
#ifndef SKILLMILL_STATE_MANIFEST_H
#define SKILLMILL_STATE_MANIFEST_H

#include "common/base/document.h"

enum { MANIFEST_FORMAT = 1 };

/* The caller frees it. A failure ends the program. */
json_t *manifest_load(const char *run);
/* Sets `files` to what is in the folder now, strikes the state's forgotten people from the manifest, and writes it.
 * `state` is empty if there is none. */
void manifest_save(json_t *manifest, const char *run, const char *state);

#endif
