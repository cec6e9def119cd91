#include "extract/git/pack.h"

#include "common/base/diagnostics.h"
#include "extract/git/delta.h"
#include "extract/git/object_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef HAVE_LIBDEFLATE
#include <libdeflate.h>
#else
#include <zlib.h>
#endif

enum { FANOUT_START = 8, NAMES_START = FANOUT_START + 256 * 4, PACK_HEADER_SIZE = 12 };
enum { OFFSET_DELTA = 6, REFERENCE_DELTA = 7, LONGEST_CHAIN = 10000, LARGEST_STEP_BYTES = 128 << 20, OFFSET_BITS = 48 };

typedef struct {
    Str index, data;
    size_t count;
} Pack;

/* An object's header. `base` is 0 unless it is a delta. */
typedef struct {
    uint64_t offset, base, size;
    Str compressed;
} Entry;

/* Where an object was found. Most trees are asked for twice in a row, and the index is too large to stay cached. */
typedef struct {
    ObjectId id;
    const Pack *pack;
    uint64_t offset;
} Location;

struct Packs {
    Location recent[UINT8_MAX + 1]; /* by the id's first byte */
    VECTOR(Pack) packs;
    size_t id_length;
    bool some_unreadable;
    ObjectCache *cache;
    VECTOR(Entry) chain;
    struct libdeflate_decompressor *decompressor;
};

static Str map_file(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NO_STR;
    struct stat status;
    void *bytes = fstat(descriptor, &status)
                      ? MAP_FAILED
                      : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    (void)close(descriptor);
    return bytes == MAP_FAILED ? NO_STR : (Str){bytes, (size_t)status.st_size};
}

static void unmap_file(Str bytes) {
    if (bytes.length)
        (void)munmap((void *)bytes.data, bytes.length);
}

static uint32_t number_at(Str bytes, size_t at) {
    const uint8_t *from = (const uint8_t *)bytes.data + at;
    return (uint32_t)from[0] << 24 | (uint32_t)from[1] << 16 | (uint32_t)from[2] << 8 | from[3];
}

static void add_pack(Packs *packs, const char *folder, Str name) {
    Buf path = {0};
    buf_format(&path, "%s/%.*s.idx", folder, STR_ARG(name));
    Pack pack = {.index = map_file(path.data)};
    path.length -= strlen("idx");
    buf_format(&path, "pack");
    pack.data = map_file(path.data);
    buf_free(&path);
    const bool known = pack.index.length >= NAMES_START && str_starts(pack.index, STR("\377tOc\0\0\0\2")) &&
                       str_starts(pack.data, STR("PACK"));
    pack.count = known ? number_at(pack.index, NAMES_START - 4) : 0;
    if (known && pack.index.length >= NAMES_START + pack.count * (packs->id_length + 8)) {
        VECTOR_PUSH(packs->packs, pack);
    } else {
        packs->some_unreadable = true;
        unmap_file(pack.index);
        unmap_file(pack.data);
    }
}

static int largest_first(const void *a, const void *b) {
    return COMPARE(((const Pack *)b)->count, ((const Pack *)a)->count);
}

Packs *packs_open(const char *object_folder, size_t id_length) {
    Packs *packs = allocate_zeroed(1, sizeof *packs);
    packs->id_length = id_length;
    packs->cache = object_cache_new();
#ifdef HAVE_LIBDEFLATE
    packs->decompressor = libdeflate_alloc_decompressor();
    if (!packs->decompressor)
        die("out of memory");
#endif
    Buf folder = {0};
    buf_format(&folder, "%s/pack", object_folder);
    DIR *listing = opendir(folder.data);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        Str name = str_of(entry->d_name);
        if (str_drop(&name, STR(".idx")))
            add_pack(packs, folder.data, name);
    }
    if (listing)
        (void)closedir(listing);
    buf_free(&folder);
    VECTOR_SORT(packs->packs, largest_first);
    return packs;
}

void packs_close(Packs *packs) {
    VECTOR_EACH(pack, packs->packs) {
        unmap_file(pack->index);
        unmap_file(pack->data);
    }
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

/* The object's offset in the pack, or 0. */
static uint64_t find_offset(const Pack *pack, size_t id_length, const uint8_t *id) {
    size_t low = id[0] ? number_at(pack->index, FANOUT_START + (size_t)(id[0] - 1) * 4) : 0;
    size_t high = MIN(number_at(pack->index, FANOUT_START + (size_t)id[0] * 4), pack->count);
    /* Ids are spread evenly, so the next two bytes say where to look; a plain search would miss the cache more. */
    size_t guess = low + (high - low) * (size_t)(id[1] << 8 | id[2]) / 65536;
    for (size_t step = 4; low < high; step *= 2) {
        if (guess < low || guess >= high)
            guess = low + (high - low) / 2;
        __builtin_prefetch(pack->index.data + NAMES_START + pack->count * (id_length + 4) + guess * 4);
        const int order = memcmp(id, pack->index.data + NAMES_START + guess * id_length, id_length);
        if (!order)
            return offset_of_entry(pack, id_length, guess);
        if (order < 0)
            high = guess;
        else
            low = guess + 1;
        guess = order < 0 ? guess - step : guess + step;
    }
    return 0;
}

bool packs_may_hold(const Packs *packs, const ObjectId *id) {
    VECTOR_EACH(pack, packs->packs)
        if (find_offset(pack, packs->id_length, id->bytes))
            return true;
    return packs->some_unreadable;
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
    *entry = (Entry){.offset = offset, .size = more << 4 | (first & 15U)};
    const int type = first >> 4 & 7;
    if (type == OFFSET_DELTA && read_base_distance(&rest, &more) && more && more < offset) {
        entry->base = offset - more;
    } else if (type == REFERENCE_DELTA && rest.length >= id_length) {
        entry->base = find_offset(pack, id_length, (const uint8_t *)rest.data);
        rest = str_from(rest, id_length);
    }
    entry->compressed = rest;
    return entry->base || (type >= 1 && type <= 4);
}

static Object *inflate_entry(const Packs *packs, const Entry *entry) {
    if (entry->size > LARGEST_STEP_BYTES)
        return NULL;
    Object *object = object_new(entry->size);
#ifdef HAVE_LIBDEFLATE
    size_t used = 0;
    const bool inflated =
        libdeflate_zlib_decompress_ex(packs->decompressor, entry->compressed.data, entry->compressed.length,
                                      object->data, object->size, &used, NULL) == LIBDEFLATE_SUCCESS;
#else
    (void)packs;
    uLongf size = object->size;
    const bool inflated = uncompress((Bytef *)object->data, &size, (const Bytef *)entry->compressed.data,
                                     entry->compressed.length) == Z_OK &&
                          size == object->size;
#endif
    if (inflated)
        return object;
    object_release(object);
    return NULL;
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

static ObjectStatus rebuild(Packs *packs, const Pack *pack, uint64_t offset, size_t size_limit, Object **result) {
    const uint64_t pack_key = (uint64_t)(pack - packs->packs.items) << OFFSET_BITS;
    bool too_large = false;
    Object *object = find_base(packs, pack, pack_key, offset, size_limit, &too_large);
    while (object && packs->chain.count) {
        const Entry *entry = &packs->chain.items[--packs->chain.count];
        Object *delta = inflate_entry(packs, entry);
        Object *next = delta ? delta_apply(object, delta, LARGEST_STEP_BYTES) : NULL;
        object_release(delta);
        object_release(object);
        object = next;
        if (object)
            object_cache_put(packs->cache, pack_key | entry->offset, object);
    }
    if (!object)
        return too_large ? OBJECT_TOO_LARGE : OBJECT_MISSING;
    if (object->size <= size_limit) {
        *result = object;
        return OBJECT_FOUND;
    }
    object_release(object);
    return OBJECT_TOO_LARGE;
}

static Location locate(const Packs *packs, const ObjectId *id) {
    VECTOR_EACH(pack, packs->packs) {
        const uint64_t offset = find_offset(pack, packs->id_length, id->bytes);
        if (offset && offset < pack->data.length)
            return (Location){*id, pack, offset};
    }
    return (Location){*id};
}

ObjectStatus packs_read(Packs *packs, const ObjectId *id, size_t size_limit, Object **object) {
    Location *location = &packs->recent[id->bytes[0]];
    if (!location->pack || !object_id_equal(id, &location->id))
        *location = locate(packs, id);
    return location->pack ? rebuild(packs, location->pack, location->offset, size_limit, object) : OBJECT_MISSING;
}
