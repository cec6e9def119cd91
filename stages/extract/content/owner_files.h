/* Reads the files in which a project lists its maintainers (schemas/owner-files.tsv) into the `owners` of its repo
 * record. An OwnerFiles owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_EXTRACT_OWNER_FILES_H
#define SKILLMILL_EXTRACT_OWNER_FILES_H

#include "common/base/strset.h"

typedef struct {
    StrSet entries; /* as JSON */
} OwnerFiles;

bool is_owner_file(Str path);
/* Does nothing for any other file. */
void owner_files_read(OwnerFiles *files, Str path, Str content);
/* Writes the member `owners`, and frees them. */
void owner_files_write(Buf *record, OwnerFiles *files);

#endif
