/* Brings the state's cache of one input up to date. A file, or a folder that is read whole, is read again if it has
 * changed. A source that can add to its earlier records, as git does, uses the second group of functions.
 * When the input fails, the cache keeps what it had. */
#ifndef SKILLMILL_EXTRACT_REFRESH_H
#define SKILLMILL_EXTRACT_REFRESH_H

#include "common/store/cache.h"
#include "extract/source.h"

typedef struct Refresh Refresh;

/* Appends the name of the input's folder in the cache. `name` may be NULL. */
void buf_add_cache_key(Buf *key, const char *path, const char *name);
/* Has `read` called, if need be, with the job's `refresh` set when the source is incremental. */
void refresh_input(Job job, bool is_incremental, void (*read)(const Job *job));

/* Whether the cached records still hold, given the name that they carry. It appends the last refresh_save_history. */
bool refresh_resume(Refresh *refresh, Str name, Buf *history);
/* Whether the input is as it was, so that there is nothing to read. `may_differ` overrules the fingerprint. */
bool refresh_is_current(Refresh *refresh, Str fingerprint, bool may_differ);
/* Where the records that follow go. */
void refresh_write_to(Refresh *refresh, CachePart part);
/* Takes the records of these commits out of what was cached. */
void refresh_drop_commits(Refresh *refresh, const StrSet *hashes);
/* With `is_final` false, the input is looked at again next time even if it has not changed. If the input is
 * current, only its history is replaced. */
void refresh_save_history(Refresh *refresh, Str history, bool is_final);

#endif
