/* Finds what source text imports, line by line, by the forms in import-syntax.tsv.
 * Names are added to a set that the caller owns, as "ecosystem:name". Relative imports are left out. */
#ifndef SKILLMILL_EXTRACT_IMPORTS_H
#define SKILLMILL_EXTRACT_IMPORTS_H

#include "common/base/strset.h"
#include "common/vocab/languages.h"

typedef struct ImportSyntax ImportSyntax;

/* NULL if imports are not read in that language, which may itself be NULL. */
const ImportSyntax *import_syntax_of(const Language *language);
void find_import_in_line(const ImportSyntax *syntax, Str line, StrSet *found);
/* Reads the top of a file, until code has gone on for a while without an import. Returns how many bytes it read. */
size_t find_imports_at_top(const ImportSyntax *syntax, Str content, StrSet *found);
/* Adds the name if it looks like one. */
void add_package(StrSet *found, Str ecosystem, Str name);

#endif
