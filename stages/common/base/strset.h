/* A set of strings, numbered 0, 1, 2... in the order they were added. With a vector indexed by those numbers it
 * is a map. The set owns copies of its strings, which never move. Zero-initialise it. */
#ifndef SKILLMILL_STRSET_H
#define SKILLMILL_STRSET_H

#include "common/base/str.h"

#define NO_ID UINT32_MAX

typedef struct {
    uint32_t hash, id_plus_one;
} StrSetSlot;

typedef struct {
    StrSetSlot *slots;
    size_t slot_count;
    StrList strings;
    Arena arena;
} StrSet;

/* The string's number; it is added if new. */
uint32_t strset_add(StrSet *set, Str text);
/* Adds the string, and says whether it was new. */
bool strset_add_new(StrSet *set, Str text);
/* The string's number, or NO_ID. */
uint32_t strset_find(const StrSet *set, Str text);
static inline bool strset_has(const StrSet *set, Str text) { return strset_find(set, text) != NO_ID; }
static inline Str strset_at(const StrSet *set, uint32_t id) { return set->strings.items[id]; }
static inline uint32_t strset_count(const StrSet *set) { return (uint32_t)set->strings.count; }
/* Adds each item of a comma-separated list. */
void strset_add_list(StrSet *set, Str list);
void strset_clear(StrSet *set);
void strset_free(StrSet *set);

#endif
