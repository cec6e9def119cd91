#include "extract/git/pack.h"

#include "common/base/diagnostics.h"
#include "common/base/files.h"
#include "common/base/strset.h"
#include "extract/git/delta.h"
#include "extract/git/object_cache.h"

#include <errno.h>
#ifdef HAVE_LIBDEFLATE
#include <libdeflate.h>
#else
#include <zlib.h>
#endif

/* Git is asked for an object that is past these limits. */
enum { OFFSET_DELTA = 6, REFERENCE_DELTA = 7, LONGEST_CHAIN = 10000, LARGEST_STEP_BYTES = 128 << 20, OFFSET_BITS = 48 };

/* An object's header. `base` is 0 unless it is a delta. */
typedef struct {
    uint64_t offset, base, size;
    ObjectType type;
    const char *start;
    Str compressed;
} Entry;

/* Where an object was found. Most trees are asked for twice in a row, and the index is too large to stay cached. */
typedef struct {
    ObjectId id;
    const Pack *pack;
    uint64_t offset;
    uint32_t crc;
} Location;

struct Packs {
    Location recent[UINT8_MAX + 1]; /* by the id's first byte */
    VECTOR(Pack) packs;
    size_t id_length;
    ObjectCache *cache;
    VECTOR(Entry) chain;
    struct libdeflate_decompressor *decompressor;
};

static void add_stem(void *stems, const char *path, Str name) {
    Str stem = str_of(path);
    if (!str_starts(name, STR(".")) && (str_drop(&stem, STR(".idx")) || str_drop(&stem, STR(".pack"))))
        strset_add(stems, stem);
}

static int largest_first(const void *a, const void *b) {
    return COMPARE(((const Pack *)b)->count, ((const Pack *)a)->count);
}

Packs *packs_open(const StrList *object_folders, size_t id_length, Findings *findings) {
    Packs *packs = allocate_zeroed(1, sizeof *packs);
    packs->id_length = id_length;
    packs->cache = object_cache_new();
#ifdef HAVE_LIBDEFLATE
    packs->decompressor = libdeflate_alloc_decompressor();
    if (!packs->decompressor)
        die("out of memory");
#endif
    Buf path = {0};
    StrSet stems = {0};
    VECTOR_EACH(folder, *object_folders)
        if (!folder_each(join_path(&path, folder->data, "pack"), add_stem, &stems) && errno != ENOENT)
            note_damage(findings, "'%s' is unreadable: %s", path.data, strerror(errno));
    VECTOR_EACH(stem, stems.strings)
        VECTOR_PUSH(packs->packs, pack_open(*stem, id_length, findings));
    strset_free(&stems);
    buf_free(&path);
    VECTOR_SORT(packs->packs, largest_first);
    return packs;
}

const Pack *packs_at(const Packs *packs, size_t number) {
    return number < packs->packs.count ? &packs->packs.items[number] : NULL;
}

void packs_close(Packs *packs) {
    VECTOR_EACH(pack, packs->packs)
        pack_close(pack);
#ifdef HAVE_LIBDEFLATE
    libdeflate_free_decompressor(packs->decompressor);
#endif
    object_cache_free(packs->cache);
    VECTOR_FREE(packs->packs);
    VECTOR_FREE(packs->chain);
    free(packs);
}

static uint64_t offset_of_entry(const Pack *pack, size_t id_length, size_t position) {
    const size_t offsets = NAMES_START + pack->count * (id_length + 4);
    const uint32_t offset = number_at(pack->index, offsets + position * 4);
    if (!(offset >> 31))
        return offset;
    const size_t at = offsets + pack->count * 4 + (size_t)(offset & INT32_MAX) * 8;
    return at + 8 <= pack->index.length ? (uint64_t)number_at(pack->index, at) << 32 | number_at(pack->index, at + 4)
                                        : 0;
}

static size_t place_of_crc(const Pack *pack, size_t id_length, size_t position) {
    return NAMES_START + pack->count * id_length + position * 4;
}

/* The object's position in the index, or NOT_FOUND. */
static size_t find_position(const Pack *pack, size_t id_length, const uint8_t *id) {
    if (!pack->count)
        return NOT_FOUND;
    size_t low = id[0] ? number_at(pack->index, FANOUT_START + (size_t)(id[0] - 1) * 4) : 0;
    size_t high = MIN(number_at(pack->index, FANOUT_START + (size_t)id[0] * 4), pack->count);
    /* Ids are spread evenly, so the next two bytes say where to look; a plain search would miss the cache more. */
    size_t guess = low + (high - low) * (size_t)(id[1] << 8 | id[2]) / 65536;
    for (size_t step = 4; low < high; step *= 2) {
        if (guess < low || guess >= high)
            guess = low + (high - low) / 2;
        __builtin_prefetch(pack->index.data + NAMES_START + pack->count * (id_length + 4) + guess * 4);
        __builtin_prefetch(pack->index.data + place_of_crc(pack, id_length, guess));
        const int order = memcmp(id, pack->index.data + NAMES_START + guess * id_length, id_length);
        if (!order)
            return guess;
        if (order < 0)
            high = guess;
        else
            low = guess + 1;
        guess = order < 0 ? guess - step : guess + step;
    }
    return NOT_FOUND;
}

static uint32_t crc_of(Str bytes) {
#ifdef HAVE_LIBDEFLATE
    return libdeflate_crc32(0, bytes.data, bytes.length);
#else
    return (uint32_t)crc32_z(0, (const Bytef *)bytes.data, bytes.length);
#endif
}

static bool read_base_distance(Str *rest, uint64_t *distance) {
    uint8_t byte = 0x80;
    for (*distance = UINT64_MAX; byte & 0x80; *distance = (*distance + 1) << 7 | (byte & 0x7FU))
        if (!take_byte(rest, &byte))
            return false;
    return true;
}

static bool read_entry(const Pack *pack, size_t id_length, uint64_t offset, Entry *entry) {
    Str rest = str_from(pack->data, offset);
    uint8_t first = 0;
    uint64_t more = 0;
    if (offset < PACK_HEADER_SIZE || !take_byte(&rest, &first) || ((first & 0x80) && !take_size(&rest, &more)))
        return false;
    *entry = (Entry){.offset = offset, .size = more << 4 | (first & 15U), .start = pack->data.data + offset};
    const int type = first >> 4 & 7;
    if (type == OFFSET_DELTA && read_base_distance(&rest, &more) && more && more < offset) {
        entry->base = offset - more;
    } else if (type == REFERENCE_DELTA && rest.length >= id_length) {
        const size_t position = find_position(pack, id_length, (const uint8_t *)rest.data);
        entry->base = position == NOT_FOUND ? 0 : offset_of_entry(pack, id_length, position);
        rest = str_from(rest, id_length);
    }
    entry->compressed = rest;
    entry->type = type < TYPE_COUNT ? (ObjectType)type : TYPE_NONE;
    return entry->base || entry->type != TYPE_NONE;
}

static Object *inflate_entry(const Packs *packs, const Entry *entry) {
    if (entry->size > LARGEST_STEP_BYTES)
        return NULL;
    Object *object = object_new(entry->size, entry->type);
#ifdef HAVE_LIBDEFLATE
    size_t used = 0;
    const bool inflated =
        libdeflate_zlib_decompress_ex(packs->decompressor, entry->compressed.data, entry->compressed.length,
                                      object->data, object->size, &used, NULL) == LIBDEFLATE_SUCCESS;
#else
    (void)packs;
    uLongf size = object->size;
    uLong used = entry->compressed.length;
    const bool inflated =
        uncompress2((Bytef *)object->data, &size, (const Bytef *)entry->compressed.data, &used) == Z_OK &&
        size == object->size;
#endif
    if (!inflated) {
        object_release(object);
        return NULL;
    }
    object->entry_crc = crc_of((Str){entry->start, (size_t)(entry->compressed.data - entry->start) + used});
    return object;
}

/* Follows deltas down to a cached or a whole object, listing them in `chain`. */
static Object *find_base(Packs *packs, const Pack *pack, uint64_t pack_key, uint64_t offset, size_t size_limit,
                         bool *too_large) {
    packs->chain.count = 0;
    for (Entry entry; packs->chain.count < LONGEST_CHAIN; offset = entry.base) {
        Object *object = object_cache_get(packs->cache, pack_key | offset);
        if (object || !read_entry(pack, packs->id_length, offset, &entry))
            return object;
        if (entry.base) {
            VECTOR_PUSH(packs->chain, entry);
            continue;
        }
        *too_large = !packs->chain.count && entry.size > size_limit;
        object = *too_large ? NULL : inflate_entry(packs, &entry);
        if (object)
            object_cache_put(packs->cache, pack_key | offset, object);
        return object;
    }
    return NULL;
}

/* An object that is too large is not inflated, so a damaged size could pass for that. It ends where the next starts. */
static bool is_truly_large(const Packs *packs, const Location *location, size_t size_limit) {
    if (!size_limit)
        return true; /* The caller only asks whether it is there, perhaps of every object. */
    const Pack *pack = location->pack;
    uint64_t end = pack->data.length - MIN(pack->data.length, packs->id_length);
    for (size_t position = 0; position < pack->count; position++) {
        const uint64_t offset = offset_of_entry(pack, packs->id_length, position);
        if (offset > location->offset)
            end = MIN(end, offset);
    }
    const Str bytes = str_from(str_head(pack->data, end), location->offset);
    return bytes.length > 2 * size_limit || crc_of(bytes) == location->crc;
}

static ObjectStatus rebuild(Packs *packs, const Location *location, size_t size_limit, Object **result) {
    const Pack *pack = location->pack;
    const uint64_t pack_key = (uint64_t)(pack - packs->packs.items) << OFFSET_BITS;
    bool too_large = false;
    Object *object = find_base(packs, pack, pack_key, location->offset, size_limit, &too_large);
    while (object && packs->chain.count) {
        const Entry *entry = &packs->chain.items[--packs->chain.count];
        Object *delta = inflate_entry(packs, entry);
        Object *next = delta ? delta_apply(object, delta, LARGEST_STEP_BYTES) : NULL;
        if (next)
            next->entry_crc = delta->entry_crc;
        object_release(delta);
        object_release(object);
        object = next;
        if (object)
            object_cache_put(packs->cache, pack_key | entry->offset, object);
    }
    if (!object)
        return too_large && is_truly_large(packs, location, size_limit) ? OBJECT_TOO_LARGE : OBJECT_MISSING;
    const bool is_sound = object->entry_crc == location->crc;
    if (is_sound && object->size <= size_limit) {
        *result = object;
        return OBJECT_FOUND;
    }
    object_release(object);
    return is_sound ? OBJECT_TOO_LARGE : OBJECT_MISSING;
}

static const Location *locate(Packs *packs, const ObjectId *id) {
    Location *location = &packs->recent[id->bytes[0]];
    if (location->pack && object_id_equal(id, &location->id))
        return location;
    *location = (Location){*id};
    VECTOR_EACH(pack, packs->packs) {
        const size_t position = find_position(pack, packs->id_length, id->bytes);
        if (position == NOT_FOUND)
            continue;
        location->pack = pack;
        location->offset = offset_of_entry(pack, packs->id_length, position);
        location->crc = number_at(pack->index, place_of_crc(pack, packs->id_length, position));
        break;
    }
    return location;
}

const Pack *packs_find(Packs *packs, const ObjectId *id) { return locate(packs, id)->pack; }

ObjectStatus packs_read(Packs *packs, const ObjectId *id, size_t size_limit, Object **object) {
    const Location *location = locate(packs, id);
    if (!location->pack || location->offset >= location->pack->data.length)
        return OBJECT_MISSING;
    return rebuild(packs, location, size_limit, object);
}
