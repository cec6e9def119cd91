/* The parts of a file that no person wrote: regions that a tool rewrites (generated-regions.tsv), and rows of numbers.
 */
#ifndef SKILLMILL_EXTRACT_GENERATED_PARTS_H
#define SKILLMILL_EXTRACT_GENERATED_PARTS_H

#include "common/vocab/languages.h"

/* Whether some line of `text` begins a region. `language` may be NULL, here and below. */
bool begins_generated_region(const Language *language, Str text);
/* The text without its regions, their first and last lines included. It points into `text` or into `out`. */
Str without_generated_regions(const Language *language, Str text, Buf *out);
/* How many of the lines are rows of a table of constants; 0 if they are few enough to have been typed. */
size_t count_table_rows(const StrList *lines);

#endif
