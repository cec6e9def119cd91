/* A file's bytes, mapped into memory. */
#ifndef SKILLMILL_EXTRACT_MAPPED_FILE_H
#define SKILLMILL_EXTRACT_MAPPED_FILE_H

#include "common/base/str.h"

/* Returns 0 or an errno. `bytes` is empty after a failure, and for an empty file. */
int map_file(const char *path, Str *bytes);
void unmap_file(Str bytes);

#endif
