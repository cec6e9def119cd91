/* Comparing names whatever their spelling, and maps from spellings to a canonical name. Results are the
 * caller's arena's; a NameMap borrows its values, which are table cells. */
#ifndef SKILLMILL_ENRICH_NAMES_H
#define SKILLMILL_ENRICH_NAMES_H

#include "common/base/strset.h"

typedef struct {
    Str text; /* for display */
    Str key;  /* equal for two spellings of one thing */
} Name;

typedef struct {
    StrSet keys;
    StrList values;
} NameMap;

/* text_add_clean and text_add_words, into an arena. */
Str cleaned(Arena *arena, Str text);
Str words_of(Arena *arena, Str text);
/* The words run together, without "the" and "and": "The Smith & Jones Co." gives "smithjonesco". */
Str name_key(Arena *arena, Str text);

/* A later value replaces an earlier one. */
void name_map_set(NameMap *map, Str key, Str value);
/* Empty if the key is unknown. */
Str name_map_get(const NameMap *map, Str key);
/* Maps the name_key of each item of a comma-separated list. */
void name_map_set_list(NameMap *map, Str list, Str value);

#endif
