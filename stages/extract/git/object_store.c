#include "extract/git/object_store.h"

#include "common/base/diagnostics.h"
#include "extract/git/alternates.h"
#include "extract/git/loose.h"
#include "extract/git/mapped_file.h"
#include "extract/git/object_hash.h"

#include <errno.h>
#include <unistd.h>

/* Deltas stand for many times the bytes of a pack, and hashing all of them would double the time of a first reading.
 * This much covers a small repository, and most nights. */
enum { MOST_HASHED_FROM_DELTAS = 16 << 20 };

ObjectStore object_store_open(const GitRepository *repository, Findings *findings) {
    ObjectStore store = {.repository = repository, .findings = findings, .reads_packs = fast_paths_enabled()};
    add_object_folders(&store.folders, repository->object_folder.data, findings);
    store.packs = packs_open(&store.folders.strings, repository->id_length, findings);
    return store;
}

static void stop_cat_file(ObjectStore *store) {
    if (store->cat_file.pid)
        process_finish(&store->cat_file, NULL);
}

void object_store_close(ObjectStore *store) {
    stop_cat_file(store);
    packs_close(store->packs);
    strset_free(&store->folders);
    buf_free(&store->scratch);
}

/* It lasts until the next use of `scratch`. */
static const char *hex_of(ObjectStore *store, const ObjectId *id) {
    buf_clear(&store->scratch);
    buf_add_hex(&store->scratch, id->bytes, store->repository->id_length);
    return buf_c_string(&store->scratch);
}

/* Reads `size` bytes and the newline after them, into `object` unless it is NULL. */
static bool read_contents(Input *input, size_t size, Object *object) {
    for (size_t done = 0; done < size;) {
        const Str bytes = str_head(input_peek(input, 1), size - done);
        if (!bytes.length)
            return false;
        if (object)
            memcpy(object->data + done, bytes.data, bytes.length);
        input_skip(input, bytes.length);
        done += bytes.length;
    }
    Str newline;
    return input_line(input, &newline) == LINE_WHOLE;
}

static ObjectStatus ask_git(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object) {
    if (!store->cat_file.pid)
        store->cat_file =
            git_start(store->repository, GIT_ARGUMENTS("cat-file", "--batch=%(objecttype) %(objectsize)"));
    hex_of(store, id);
    buf_add_byte(&store->scratch, '\n');
    process_send(&store->cat_file, buf_str(&store->scratch));
    Str header = NO_STR;
    ObjectType type = TYPE_NONE;
    size_t size = 0;
    if (input_line(store->cat_file.from, &header) == LINE_WHOLE) {
        if (!object_header_parse(header, &type, &size))
            return OBJECT_MISSING;
        *object = size <= size_limit ? object_new(size, type) : NULL;
        const bool is_whole = read_contents(store->cat_file.from, size, *object);
        if (is_whole && !*object)
            return OBJECT_TOO_LARGE;
        if (is_whole && object_has_id(*object, id, store->repository->id_length))
            return OBJECT_FOUND;
        object_release(*object);
        *object = NULL;
        note_damage(store->findings, "the object %s is damaged", hex_of(store, id));
    }
    /* Git gives up on a damaged object, or on one that it may not fetch. The next request starts it again. */
    stop_cat_file(store);
    return OBJECT_MISSING;
}

/* A CRC shows that an object is as it was packed, but git also packs one that is already wrong. */
static bool passes_hash(ObjectStore *store, Object *object, const ObjectId *id) {
    if (object->is_hashed)
        return true;
    if (object->is_from_delta && object->type != TYPE_COMMIT && !is_damaged(store->findings)) {
        if (store->hashed_bytes >= MOST_HASHED_FROM_DELTAS)
            return true;
        store->hashed_bytes += object->size;
    }
    object->is_hashed = object_has_id(object, id, store->repository->id_length);
    return object->is_hashed;
}

static ObjectStatus read_packed(ObjectStore *store, const Pack *pack, const ObjectId *id, size_t size_limit,
                                Object **object) {
    ObjectStatus status = store->reads_packs ? packs_read(store->packs, id, size_limit, object) : OBJECT_MISSING;
    if (status == OBJECT_TOO_LARGE || (status == OBJECT_FOUND && passes_hash(store, *object, id)))
        return status;
    object_release(*object);
    *object = NULL;
    status = ask_git(store, id, size_limit, object);
    if (status == OBJECT_MISSING)
        note_damage(store->findings, "the object %s is damaged in '%s.pack'", hex_of(store, id), pack->stem.data);
    return status;
}

/* False if there is no such file. */
static bool read_loose(ObjectStore *store, Str folder, const ObjectId *id, size_t size_limit, Object **object,
                       ObjectStatus *status) {
    const size_t id_length = store->repository->id_length;
    Buf *path = &store->scratch;
    buf_clear(path);
    buf_format(path, "%.*s/%02x/", STR_ARG(folder), id->bytes[0]);
    buf_add_hex(path, id->bytes + 1, id_length - 1);
    Str file;
    const int error = map_file(buf_c_string(path), &file);
    if (error == ENOENT)
        return false;
    *status = loose_read(file, id, id_length, size_limit, object);
    unmap_file(file);
    if (error)
        note_damage(store->findings, "the object '%s' is unreadable: %s", path->data, strerror(error));
    else if (*status == OBJECT_MISSING)
        note_damage(store->findings, "the object '%s' is damaged", path->data);
    return true;
}

/* These files mark the packs of a partial clone, even if it was copied without its configuration. */
static bool has_promisor_pack(const ObjectStore *store) {
    Buf path = {0};
    bool found = false;
    const Pack *pack = NULL;
    for (size_t i = 0; !found && (pack = packs_at(store->packs, i)); i++) {
        buf_clear(&path);
        buf_format(&path, "%s.promisor", pack->stem.data);
        found = !access(path.data, F_OK);
    }
    buf_free(&path);
    return found;
}

/* Only asked once something is missing. A filter of "blob:none" or "blob:limit=N" leaves every tree in. */
bool object_store_is_partial_clone(ObjectStore *store) {
    if (store->knows_filter)
        return store->findings->is_partial_clone;
    Buf listing = {0};
    git_capture(store->repository,
                GIT_ARGUMENTS("config", "--null", "--get-regexp",
                              "^(extensions\\.partialclone|remote\\..*\\.(promisor|partialclonefilter))$"),
                &listing, NULL);
    bool is_partial = false, filters_blobs = false, filters_more = false;
    for (Str rest = buf_str(&listing), value, key; str_split(&rest, '\0', &value) && str_split(&value, '\n', &key);) {
        if (!str_ends(key, STR("filter")))
            is_partial |= !str_is(value, "false");
        else if (str_starts(value, STR("blob:")))
            filters_blobs = true;
        else
            filters_more = true;
    }
    buf_free(&listing);
    store->knows_filter = true;
    store->may_lack_trees = is_partial && (filters_more || !filters_blobs);
    store->findings->is_partial_clone = is_partial || has_promisor_pack(store);
    return store->findings->is_partial_clone;
}

static bool may_lack(ObjectStore *store, ObjectType type) {
    if (type == TYPE_COMMIT || !object_store_is_partial_clone(store))
        return false;
    return type != TYPE_TREE || store->may_lack_trees;
}

static bool has_pack_for_git_alone(const ObjectStore *store) {
    const Pack *pack = NULL;
    for (size_t i = 0; (pack = packs_at(store->packs, i)); i++)
        if (!pack->count && pack->data.length > PACK_HEADER_SIZE + store->repository->id_length)
            return true;
    return false;
}

static ObjectStatus read_object(ObjectStore *store, const ObjectId *id, ObjectType type, size_t size_limit,
                                Object **object) {
    *object = NULL;
    const Pack *pack = packs_find(store->packs, id);
    if (pack)
        return read_packed(store, pack, id, size_limit, object);
    ObjectStatus status = OBJECT_MISSING;
    VECTOR_EACH(folder, store->folders.strings)
        if (read_loose(store, *folder, id, size_limit, object, &status))
            return status;
    /* Git sees packs that were made since we looked. But it ends at each object that a partial clone lacks. */
    if (may_lack(store, type) && !has_pack_for_git_alone(store))
        return OBJECT_MISSING;
    return ask_git(store, id, size_limit, object);
}

void object_store_note_missing(ObjectStore *store, const ObjectId *id, ObjectType type) {
    Findings *findings = store->findings;
    const bool is_expected = may_lack(store, type);
    if (findings->suspect.length)
        note_damage(findings, "objects are missing, and %.*s", STR_ARG(buf_str(&findings->suspect)));
    else if (type != TYPE_BLOB && !is_expected)
        note_damage(findings, "the %s %s is missing", OBJECT_TYPE_NAMES[type], hex_of(store, id));
    findings->lacks_blobs |= type == TYPE_BLOB;
    findings->lacks_trees |= type == TYPE_TREE;
    if (store->missing)
        strset_add(store->missing, (Str){(const char *)id->bytes, store->repository->id_length});
}

static ObjectStatus read_needed(ObjectStore *store, const ObjectId *id, ObjectType type, size_t size_limit,
                                Object **object) {
    const ObjectStatus status = read_object(store, id, type, size_limit, object);
    if (status == OBJECT_MISSING)
        object_store_note_missing(store, id, type);
    return status;
}

ObjectStatus object_store_read(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object) {
    return read_needed(store, id, TYPE_BLOB, size_limit, object);
}

ObjectStatus object_store_read_tree(ObjectStore *store, const ObjectId *id, Object **object) {
    return read_needed(store, id, TYPE_TREE, RECORD_LIMIT, object);
}

Object *object_store_get(ObjectStore *store, const ObjectId *id) {
    Object *object = NULL;
    if (read_needed(store, id, TYPE_COMMIT, RECORD_LIMIT, &object) == OBJECT_TOO_LARGE)
        note_damage(store->findings, "the commit %s is over the limit of 64 MiB", hex_of(store, id));
    return object;
}

ObjectStatus object_store_try(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object) {
    return read_object(store, id, TYPE_NONE, size_limit, object);
}
