#include "extract/git/object_store.h"

#include "common/base/diagnostics.h"

#include <unistd.h>

ObjectStore object_store_open(const GitRepository *repository) {
    ObjectStore store = {.repository = repository};
    if (fast_paths_enabled())
        store.packs = packs_open(repository->object_folder.data, repository->id_length);
    buf_format(&store.scratch, "%s/info/alternates", repository->object_folder.data);
    store.has_alternates = !access(store.scratch.data, F_OK);
    return store;
}

static void stop_cat_file(ObjectStore *store) {
    if (store->cat_file.pid)
        process_finish(&store->cat_file, NULL);
}

void object_store_close(ObjectStore *store) {
    stop_cat_file(store);
    if (store->packs)
        packs_close(store->packs);
    buf_free(&store->scratch);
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
        store->cat_file = git_start(store->repository, GIT_ARGUMENTS("cat-file", "--batch=%(objectsize)"));
    buf_clear(&store->scratch);
    buf_add_hex(&store->scratch, id->bytes, store->repository->id_length);
    output_line(store->cat_file.to, buf_str(&store->scratch));
    output_flush(store->cat_file.to);
    Str header = NO_STR;
    int64_t size = 0;
    if (input_line(store->cat_file.from, &header) == LINE_WHOLE) {
        if (!str_to_int(header, &size) || size < 0)
            return OBJECT_MISSING;
        *object = (size_t)size <= size_limit ? object_new((size_t)size) : NULL;
        if (read_contents(store->cat_file.from, (size_t)size, *object))
            return *object ? OBJECT_FOUND : OBJECT_TOO_LARGE;
        object_release(*object);
        *object = NULL;
    }
    /* Git gives up on a damaged object, or on one that it may not fetch. The next request starts it again. */
    stop_cat_file(store);
    return OBJECT_MISSING;
}

/* Spares a partial clone one start of git for every blob that it lacks. */
static bool git_may_find(ObjectStore *store, const ObjectId *id) {
    if (!store->packs || store->has_alternates || packs_may_hold(store->packs, id))
        return true;
    buf_clear(&store->scratch);
    buf_format(&store->scratch, "%s/%02x/", store->repository->object_folder.data, id->bytes[0]);
    buf_add_hex(&store->scratch, id->bytes + 1, store->repository->id_length - 1);
    return !access(buf_c_string(&store->scratch), F_OK);
}

ObjectStatus object_store_read(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object) {
    *object = NULL;
    ObjectStatus status = store->packs ? packs_read(store->packs, id, size_limit, object) : OBJECT_MISSING;
    if (status == OBJECT_MISSING && git_may_find(store, id))
        status = ask_git(store, id, size_limit, object);
    if (status == OBJECT_MISSING && store->missing)
        strset_add(store->missing, (Str){(const char *)id->bytes, store->repository->id_length});
    return status;
}

Object *object_store_get(ObjectStore *store, const ObjectId *id) {
    Object *object = NULL;
    object_store_read(store, id, RECORD_LIMIT, &object);
    return object;
}
