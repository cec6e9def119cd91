/* One line of YAML, or of JSON that is laid out a member a line, read without a parser: templates and files that
 * are cut short must be understood too. The parts point into the line. */
#ifndef SKILLMILL_EXTRACT_KEYED_LINE_H
#define SKILLMILL_EXTRACT_KEYED_LINE_H

#include "common/base/str.h"

typedef struct {
    Str key, value; /* without quotes; the value is only its first word */
    size_t column;  /* of the key */
    bool starts_item;
} KeyedLine;

/* False if the line has no key. */
bool read_keyed_line(Str line, KeyedLine *keyed);

#endif
