#include "extract/git/audit.h"

#include "common/base/files.h"

#include <sys/stat.h>

/* Summing every pack would add a twentieth to a first reading. Each entry that is read has a CRC of its own. */
enum { MOST_SUMMED_PACK_BYTES = 8 << 20 };

typedef struct {
    void (*visit)(void *context, const char *path);
    void *context;
} FileWalk;

typedef struct {
    ObjectStamp earlier, now;
    uint64_t sum_of_old;
} Stamping;

typedef struct {
    ObjectStore *store;
    ObjectStamp earlier;
} Audit;

static void visit_file(void *context, const char *path, Str name) {
    const FileWalk *walk = context;
    const bool is_loose = hex_value(name.data[0]) >= 0 && str_find_byte(name, '.') == NOT_FOUND;
    if (is_loose || str_ends(name, STR(".pack")) || str_ends(name, STR(".idx")))
        walk->visit(walk->context, path);
}

/* The files of a folder that cannot be listed count as gone. */
static void visit_folder(void *walk, const char *path, Str name) {
    if (name.length == 2 || str_is(name, "pack"))
        folder_each(path, visit_file, walk);
}

static void each_object_file(const ObjectStore *store, FileWalk walk) {
    VECTOR_EACH(folder, store->folders.strings)
        folder_each(folder->data, visit_folder, &walk);
}

/* The time of the last change to the inode is one that no program can set back. */
static int64_t change_time(const struct stat *status) {
    return (int64_t)status->st_ctim.tv_sec * 1000000000 + status->st_ctim.tv_nsec;
}

static bool is_newer(const char *path, ObjectStamp stamp) {
    struct stat status;
    return !stat(path, &status) && change_time(&status) > stamp.newest;
}

static void stamp_file(void *context, const char *path) {
    Stamping *stamping = context;
    struct stat status;
    if (stat(path, &status))
        return;
    const int64_t time = change_time(&status);
    const uint64_t facts[] = {str_hash(str_after_last(str_of(path), '/')), (uint64_t)status.st_size, (uint64_t)time};
    const uint64_t hash = str_hash((Str){(const char *)facts, sizeof facts});
    stamping->now.newest = MAX(stamping->now.newest, time);
    stamping->now.sum += hash;
    if (time <= stamping->earlier.newest)
        stamping->sum_of_old += hash;
}

ObjectStamp stamp_objects(const ObjectStore *store, ObjectStamp earlier, bool *is_intact) {
    Stamping stamping = {earlier};
    each_object_file(store, (FileWalk){stamp_file, &stamping});
    *is_intact = stamping.sum_of_old == earlier.sum;
    return stamping.now;
}

bool has_objects_of_its_own(const ObjectStore *store) {
    Stamping stamping = {0};
    folder_each(store->repository->object_folder.data, visit_folder, &(FileWalk){stamp_file, &stamping});
    return stamping.now.sum != 0;
}

static bool is_pack_newer(const Pack *pack, ObjectStamp stamp) {
    Buf index = {0}, data = {0};
    buf_format(&index, "%s.idx", pack->stem.data);
    buf_format(&data, "%s.pack", pack->stem.data);
    const bool newer = is_newer(index.data, stamp) || is_newer(data.data, stamp);
    buf_free(&index);
    buf_free(&data);
    return newer;
}

static void verify_packs(ObjectStore *store, ObjectStamp earlier, size_t budget) {
    const Pack *pack = NULL;
    for (size_t i = 0; (pack = packs_at(store->packs, i)); i++) {
        if (!is_pack_newer(pack, earlier))
            continue;
        const bool with_data = pack->data.length <= budget;
        if (with_data)
            budget -= pack->data.length;
        pack_verify(pack, store->repository->id_length, with_data, store->findings);
    }
}

void audit_new_packs(ObjectStore *store, ObjectStamp earlier) {
    verify_packs(store, earlier, store->reads_packs ? MOST_SUMMED_PACK_BYTES : SIZE_MAX);
}

/* The path ends in the id, with a slash after its first two digits. */
static void verify_loose_file(void *context, const char *path) {
    const Audit *audit = context;
    const Str ending = str_tail(str_of(path), 2 * audit->store->repository->id_length + 1);
    Buf hash = {0};
    buf_add(&hash, str_head(ending, 2));
    buf_add(&hash, str_from(ending, 3));
    ObjectId id;
    Object *object = NULL;
    if (object_id_parse(buf_str(&hash), &id) && is_newer(path, audit->earlier))
        object_store_try(audit->store, &id, 0, &object);
    object_release(object);
    buf_free(&hash);
}

void audit_changed_files(ObjectStore *store, ObjectStamp earlier) {
    verify_packs(store, earlier, SIZE_MAX);
    each_object_file(store, (FileWalk){verify_loose_file, &(Audit){store, earlier}});
}

/* Git prints "?ID" for each missing object, without its type. */
static void note_missing(ObjectStore *store, const Tips *tips, const char *filter, ObjectType type) {
    Process git = git_start(store->repository,
                            GIT_ARGUMENTS("rev-list", "--objects", "--quiet", "--missing=print", filter, "--stdin"));
    process_send(&git, buf_str(&tips->branches));
    process_send(&git, buf_str(&tips->sites));
    process_close_input(&git);
    ObjectId id;
    for (Str line; input_line(git.from, &line);)
        if (str_skip(&line, STR("?")) && object_id_parse(line, &id))
            object_store_note_missing(store, &id, type);
    Buf error = {0};
    if (!process_finish(&git, &error))
        note_git_failure(store->findings, buf_str(&error));
    buf_free(&error);
}

/* A partial clone lacks blobs that no commit's record has ever needed. */
void audit_reach(ObjectStore *store, const Tips *tips) {
    note_missing(store, tips, "--filter=blob:none", TYPE_TREE);
    if (!is_damaged(store->findings) && !object_store_is_partial_clone(store))
        note_missing(store, tips, "--no-filter", TYPE_BLOB);
}
