/* Who knows each file and folder of one repository, and what follows: each one's cover, and the truck factor.
 * It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_CODE_MAP_H
#define SKILLMILL_CODE_MAP_H

#include "common/base/strset.h"
#include "common/present/cover.h"

typedef struct {
    uint32_t parent; /* NO_ID for the top; a parent's number is lower than its children's */
    bool is_folder;
    int64_t files; /* at or below it that someone worked on */
    Cover cover;
} MapPlace;

typedef struct {
    uint32_t place;
    Holder holder;
} MapEntry;

typedef struct {
    StrSet paths;
    VECTOR(MapPlace) places; /* by path */
    VECTOR(MapEntry) entries;
} CodeMap;

typedef struct {
    VECTOR(uint32_t) people; /* without whom over half of the known files would be orphaned; the caller frees it */
    int64_t files, known_files;
} TruckFactor;

void code_map_add(CodeMap *map, Str path, bool is_folder, Holder holder);
/* Fills each place's files and cover. Call it again after changing who is active among the entries. */
void code_map_judge(CodeMap *map);
TruckFactor code_map_truck_factor(const CodeMap *map);
void code_map_free(CodeMap *map);

#endif
