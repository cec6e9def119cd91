/* Paths in a repository as the tables spell them: without a slash at either end, and "." for the top. */
#ifndef SKILLMILL_CODE_PATHS_H
#define SKILLMILL_CODE_PATHS_H

#include "common/base/str.h"

#define TOP_FOLDER STR(".")

/* In bytes. Work on a longer one counts for the folders above it. */
enum { LONGEST_CODE_PATH = 500 };

static inline bool is_top_folder(Str path) { return str_equal(path, TOP_FOLDER); }

static inline Str folder_above(Str path) {
    const size_t slash = str_find_last(path, '/');
    return slash && slash != NOT_FOUND ? str_head(path, slash) : TOP_FOLDER;
}

#endif
