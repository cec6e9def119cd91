/* Small files, read whole and replaced in one step. The caller owns every buffer. */
#ifndef SKILLMILL_FILES_H
#define SKILLMILL_FILES_H

#include "common/base/str.h"

/* Sets `path` to FOLDER/NAME and returns it. */
const char *join_path(Buf *path, const char *folder, const char *name);
/* Sets `content` to the file's bytes as they are. False, with errno set, if it cannot be read. */
bool file_read(const char *path, Buf *content);
/* Writes PATH.new and renames it. A file that can be made again need not be `durable`. A failure ends the program. */
void file_replace(const char *path, Str content, bool durable);
void sync_and_rename(const char *from, const char *to);
/* Calls `visit` with the path and the name of each thing in the folder, sorted by name. False if it is unreadable. */
bool folder_each(const char *folder, void (*visit)(void *context, const char *path, Str name), void *context);

#endif
