/* The modules of a project that a file's path alone gives away. */
#ifndef SKILLMILL_EXTRACT_OWN_MODULES_H
#define SKILLMILL_EXTRACT_OWN_MODULES_H

#include "common/vocab/languages.h"

/* Whether other files can import one in that language by its bare name. `language` may be NULL. */
bool is_importable(const Language *language);
/* Appends "ecosystem:name" if the path is in a module that hides any package of that name: ray.py at the top, or
 * Sources/Charts/ in a Swift package. */
void add_local_module(Buf *out, Str path);

#endif
