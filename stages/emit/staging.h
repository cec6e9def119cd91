/* Files that appear whole or not at all. Each is written under a hidden name beside its own, and all are renamed
 * at the end. A failure or a signal removes them, and the folders made for them. This module owns the names. */
#ifndef SKILLMILL_STAGING_H
#define SKILLMILL_STAGING_H

#include "common/base/output.h"

/* Creates an empty file that will become `path`, and returns its present name. */
const char *staged_file(const char *path);
/* The same, open for writing. "-", a device or a pipe is written directly. */
Output *staged_output(const char *path);
/* Stages a whole file. */
void staged_write(const char *path, Str contents);
/* Creates the folder and its parents, where they are missing. */
void staged_folder(const char *path);
/* Has a file or an empty folder from an earlier run removed at the end. False if there is none. */
bool staged_removal(const char *path);

/* Renames and removes, in the order of the calls above. */
void staging_commit(void);
void staging_discard(void);

#endif
