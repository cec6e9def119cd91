/* The table of languages, loaded on first use and kept for the whole run. */
#ifndef SKILLMILL_LANGUAGES_H
#define SKILLMILL_LANGUAGES_H

#include "common/base/str.h"

typedef enum {
    LANGUAGE_CODE,
    LANGUAGE_MARKUP,
    LANGUAGE_BUILD,
    LANGUAGE_DATA,
    LANGUAGE_PROSE,
    LANGUAGE_KIND_COUNT
} LanguageKind;

typedef struct {
    Str name;
    LanguageKind kind;
    Str extensions, filenames, interpreters; /* comma-separated, as in the table */
    Str import_syntax;
    uint32_t index;
} Language;

uint32_t language_count(void);
/* Both NULL if there is none. */
const Language *language_at(uint32_t index);
const Language *language_named(Str name);

#endif
