/* Tells files of translated text by their paths, on the platforms of translation-files.tsv. */
#ifndef SKILLMILL_NORMALIZE_TRANSLATIONS_H
#define SKILLMILL_NORMALIZE_TRANSLATIONS_H

#include "common/base/str.h"

typedef enum {
    STRINGS_NONE,
    STRINGS_SOURCE, /* the text that is translated from */
    STRINGS_TRANSLATED,
    STRINGS_TRANSLATED_IF_XML /* Qt shares its extension with TypeScript */
} StringsKind;

typedef struct {
    StringsKind kind;
    Str locale; /* in the path; empty if it names none */
} StringsFile;

/* Whether a translation platform wrote a commit, and whom it names as the author. */
typedef enum {
    PLATFORM_NONE,
    PLATFORM_ANONYMOUS, /* whoever connected it to the repository */
    PLATFORM_CREDITING  /* the translators */
} Platform;

StringsFile strings_file_of(Str path);
Platform platform_of_subject(Str subject);

#endif
