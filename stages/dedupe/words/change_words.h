/* Reads the words that normalize left in a change's `work`. Everything borrows from the record. */
#ifndef SKILLMILL_DEDUPE_CHANGE_WORDS_H
#define SKILLMILL_DEDUPE_CHANGE_WORDS_H

#include "common/base/json.h"

enum { LONGEST_QUOTED_SUBJECT = 120 };

typedef struct {
    Str path;
    double share; /* of the change */
} PathShare;

typedef struct {
    const Json *paths, *next;
    double whole;
} PathShares;

PathShares path_shares_of(const Json *work);
bool path_shares_next(PathShares *shares, PathShare *path);
/* Takes the next folder's name off a path, or the file's name without its extensions or the mark of a test. Hidden
 * ones are passed over. */
bool next_path_name(Str *path, Str *name, Buf *scratch);
/* Whether the file has enough of the change to say what the change is about. */
static inline bool is_main_path(PathShare path) { return path.share >= 0.2; }

#endif
