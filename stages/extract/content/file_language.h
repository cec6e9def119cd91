/* Tells a file's language from its name and, where the name leaves it open, from its content. Results are constants. */
#ifndef SKILLMILL_EXTRACT_FILE_LANGUAGE_H
#define SKILLMILL_EXTRACT_FILE_LANGUAGE_H

#include "common/vocab/languages.h"

typedef struct {
    const Language *language; /* NULL if the name does not tell */
    uint32_t hints;           /* the hints of its extension, or NO_ID */
    bool named_exactly;
} LanguageGuess;

LanguageGuess language_by_path(Str path);
/* NULL if unknown. */
const Language *language_by_content(LanguageGuess guess, Str content);
/* Two signs that a tool wrote this text. */
bool is_marked_generated(Str content);
bool looks_minified(const Language *language, Str content);

/* How far is_marked_generated reads, and how far the others do. */
enum { MARKER_SAMPLE_BYTES = 1000, LANGUAGE_SAMPLE_BYTES = 8 * 1024 };

#endif
