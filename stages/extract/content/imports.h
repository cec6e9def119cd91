/* Finds what source text imports, by the forms in import-syntax.tsv. Comments and long strings are passed over.
 * Names are added to a set that the caller owns, as "ecosystem:name". Relative imports are left out. */
#ifndef SKILLMILL_EXTRACT_IMPORTS_H
#define SKILLMILL_EXTRACT_IMPORTS_H

#include "common/base/strset.h"
#include "common/vocab/languages.h"

/* Reads the top of a file, until code has gone on for a while without an import. Returns how many bytes it read.
 * `language` may be NULL, here and below. */
size_t find_imports_at_top(const Language *language, Str content, StrSet *found);
/* Reads the imports that start in `lines`, which are whole lines of `content`, in order. */
void find_imports_in_lines(const Language *language, Str content, const StrList *lines, StrSet *found);
/* Adds the name if it looks like one. */
void add_package(StrSet *found, Str ecosystem, Str name);

#endif
