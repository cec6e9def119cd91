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

/* Whether a translation platform wrote a commit, and whether it names the translators as its authors. */
typedef enum { PLATFORM_NONE, PLATFORM_ANONYMOUS, PLATFORM_CREDITING } Platform;

StringsFile strings_file_of(Str path);
Platform platform_of_subject(Str subject);

#endif
