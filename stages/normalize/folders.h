/* What a path says of the part of a project that it is in. `project` is the repository's name without its owner, which
 * says nothing. Each function returns nothing if the path does not tell. */
#ifndef SKILLMILL_NORMALIZE_FOLDERS_H
#define SKILLMILL_NORMALIZE_FOLDERS_H

#include "common/base/str.h"

/* The first two folders that say something, in the arena. In "java/org/acme/billing/" that is "billing". */
Str area_of_path(Arena *arena, Str path, Str project);
/* The file's name without its extension, as a part of `path`. */
Str module_of_path(Str path, Str project);
/* The id of the role that a folder has; of several, the earliest in roles.tsv. */
Str role_of_folders(Str path);

#endif
