#include "common/present/code_map.h"

#include "common/record/code_paths.h"
#include "common/vocab/weights.h"

static uint32_t add_place(CodeMap *map, Str path) {
    const uint32_t known = strset_find(&map->paths, path);
    if (known != NO_ID)
        return known;
    const uint32_t parent = is_top_folder(path) ? NO_ID : add_place(map, folder_above(path));
    if (parent != NO_ID)
        map->places.items[parent].is_folder = true;
    VECTOR_PUSH(map->places, (MapPlace){parent});
    return strset_add(&map->paths, path);
}

void code_map_add(CodeMap *map, Str path, bool is_folder, Holder holder) {
    const uint32_t place = add_place(map, str_head(path, 2 * (size_t)LONGEST_CODE_PATH));
    map->places.items[place].is_folder |= is_folder;
    VECTOR_PUSH(map->entries, (MapEntry){place, holder});
}

void code_map_judge(CodeMap *map) {
    VECTOR_EACH(place, map->places)
        *place = (MapPlace){place->parent, place->is_folder, .files = !place->is_folder};
    for (size_t i = map->places.count; i-- > 1;)
        map->places.items[map->places.items[i].parent].files += map->places.items[i].files;
    VECTOR_EACH(entry, map->entries)
        cover_offer(&map->places.items[entry->place].cover, entry->holder);
}

static bool knows_file(const CodeMap *map, const MapEntry *entry) {
    const MapPlace *place = &map->places.items[entry->place];
    const double strength = entry->holder.strength;
    return !place->is_folder && entry->holder.is_active && strength > 0 &&
           strength >= place->cover.active[0].strength * FILE_SHARE_OF_THE_ACTIVE &&
           strength >= place->cover.inactive.strength * FILE_SHARE_OF_THE_FORMER;
}

typedef struct {
    uint32_t person;
    size_t first, files; /* their entries */
} Knower;

static int by_person(const void *a, const void *b) {
    return COMPARE(((const MapEntry *)a)->holder.person, ((const MapEntry *)b)->holder.person);
}

static int most_files_first(const void *a, const void *b) {
    const Knower *left = a, *right = b;
    return left->files != right->files ? COMPARE(right->files, left->files) : COMPARE(left->person, right->person);
}

/* As Avelino and others (2016) do: whoever knows the most files goes first. */
TruckFactor code_map_truck_factor(const CodeMap *map) {
    TruckFactor truck = {.files = map->places.count ? map->places.items[0].files : 0};
    VECTOR(MapEntry) known = {0};
    VECTOR(Knower) knowers = {0};
    uint32_t *knowers_of_file = allocate_zeroed(map->places.count + 1, sizeof *knowers_of_file);
    VECTOR_EACH(entry, map->entries)
        if (knows_file(map, entry))
            VECTOR_PUSH(known, *entry);
    VECTOR_SORT(known, by_person);
    for (size_t i = 0; i < known.count; i++) {
        truck.known_files += !knowers_of_file[known.items[i].place]++;
        if (!i || by_person(&known.items[i - 1], &known.items[i]))
            VECTOR_PUSH(knowers, (Knower){known.items[i].holder.person, i});
        knowers.items[knowers.count - 1].files++;
    }
    VECTOR_SORT(knowers, most_files_first);
    int64_t orphaned = 0;
    for (size_t i = 0; i < knowers.count && orphaned * 2 <= truck.known_files; i++) {
        const Knower *knower = &knowers.items[i];
        VECTOR_PUSH(truck.people, knower->person);
        for (size_t at = knower->first; at < knower->first + knower->files; at++)
            orphaned += !--knowers_of_file[known.items[at].place];
    }
    VECTOR_FREE(known);
    VECTOR_FREE(knowers);
    free(knowers_of_file);
    return truck;
}

void code_map_free(CodeMap *map) {
    strset_free(&map->paths);
    VECTOR_FREE(map->places);
    VECTOR_FREE(map->entries);
}
