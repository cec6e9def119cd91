/* Fuzzes the parsers that no stage can be handed a file for; FUZZ_ARGUMENTS names one. A parser that takes several
 * texts gets the pieces between separators, each in an allocation of its exact size, so that ASan sees a read past it.
 * The linker sends mmap and the object store here for the same reason. */
#include "common/base/glob.h"
#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "extract/content/file_language.h"
#include "extract/content/imports.h"
#include "extract/content/line_diff.h"
#include "extract/content/manifests.h"
#include "extract/content/notebook.h"
#include "extract/content/readme.h"
#include "extract/git/delta.h"
#include "extract/git/head.h"
#include "extract/git/message.h"
#include "extract/git/tree.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
void *__wrap_mmap(void *address, size_t length, int protection, int flags, int descriptor, off_t offset);
int __wrap_munmap(void *address, size_t length);
Object *__wrap_object_store_get(ObjectStore *store, const ObjectId *id);
ObjectStatus __wrap_object_store_read(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object);

enum { MOST_PIECES = 8, ID_LENGTH = 20, INDEX_NAMES_START = 8 + 256 * 4, SIZE_LIMIT = 1 << 16, MOST_READS = 200 };

static Str whole, pieces[MOST_PIECES];
static size_t objects_read;
static GitRepository repository = {.id_length = ID_LENGTH};
static ObjectStore fake_store = {&repository};

static void require(bool holds) {
    if (!holds)
        abort();
}

void *__wrap_mmap(void *address, size_t length, int protection, int flags, int descriptor, off_t offset) {
    (void)address, (void)protection, (void)flags;
    if (!length)
        return MAP_FAILED;
    void *bytes = reallocate(NULL, length, 1);
    require(pread(descriptor, bytes, length, offset) == (ssize_t)length);
    return bytes;
}

int __wrap_munmap(void *address, size_t length) {
    (void)length;
    free(address);
    return 0;
}

static Object *object_of(Str text) {
    Object *object = object_new(text.length);
    memcpy(object->data, text.data, text.length);
    return object;
}

/* An id's first byte chooses a piece. Trees can thus hold themselves, so the reads of one run are counted. */
Object *__wrap_object_store_get(ObjectStore *store, const ObjectId *id) {
    (void)store;
    return ++objects_read > MOST_READS ? NULL : object_of(pieces[id->bytes[0] % MOST_PIECES]);
}

ObjectStatus __wrap_object_store_read(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object) {
    (void)size_limit;
    *object = __wrap_object_store_get(store, id);
    return *object ? OBJECT_FOUND : OBJECT_MISSING;
}

static void write_file(const char *path, Str bytes) {
    Output *file = output_open(path);
    output_write(file, bytes);
    output_close(file);
}

/* A pack and its index. */
static void fuzz_pack(void) {
    write_file("pack/fuzz.pack", pieces[0]);
    write_file("pack/fuzz.idx", pieces[1]);
    Packs *packs = packs_open(".", ID_LENGTH);
    for (Str ids = str_head(str_from(pieces[1], INDEX_NAMES_START), (size_t)16 * ID_LENGTH); ids.length >= ID_LENGTH;
         ids = str_from(ids, ID_LENGTH)) {
        ObjectId id = {{0}};
        memcpy(id.bytes, ids.data, ID_LENGTH);
        Object *object = NULL;
        if (packs_read(packs, &id, SIZE_LIMIT, &object) == OBJECT_FOUND)
            require(object->size <= SIZE_LIMIT && packs_may_hold(packs, &id));
        object_release(object);
    }
    packs_close(packs);
}

/* A base and a delta. In a pack, zlib's checksum keeps changed deltas from the parser. */
static void fuzz_delta(void) {
    Object *base = object_of(pieces[0]), *delta = object_of(pieces[1]);
    object_release(delta_apply(base, delta, (size_t)2 * SIZE_LIMIT));
    object_release(base);
    object_release(delta);
}

static bool accept_change(void *context, const TreeChange *change) {
    (void)context, (void)change;
    return true;
}

/* A commit, two trees, and what they hold: manifests, a README, a mailmap, attributes. */
static void fuzz_objects(void) {
    Arena arena = {0};
    Trailers trailers = {0};
    const Commit commit = commit_parse(pieces[0], &arena);
    read_trailers(&commit, &trailers);
    first_signer(&commit);
    read_pull_reference(&commit);
    VECTOR_FREE(trailers);
    arena_free(&arena);

    objects_read = 0;
    const ObjectId old_tree = {{1}}, new_tree = {{2}};
    compare_trees(&fake_store, &old_tree, &new_tree, &(TreeVisitor){accept_change});
    objects_read = 0;
    Buf record = {0};
    RepositoryNames names = {0};
    buf_add(&names.name, STR("acme/widgets"));
    json_open_record(&record, "repo");
    write_head_facts(&record, &fake_store, &new_tree, &names, true);
    buf_free(&names.name);
    buf_free(&names.url);
    buf_free(&record);
}

/* A path, and the file's text after and before a change. The last is also tried as a pattern for the path. */
static void fuzz_content(void) {
    const Str path = pieces[0], text = pieces[1];
    Buf scratch = {0};
    const Language *language =
        is_notebook(path) ? notebook_code(text, &scratch) : language_by_content(language_by_path(path), text);
    is_marked_generated(text);
    looks_minified(language, text);
    LineDiffer differ = {0};
    const LineChange change = count_changed_lines(&differ, pieces[2], text);
    require(change.added <= text.length && change.deleted <= pieces[2].length);
    StrSet found = {0};
    const ImportSyntax *syntax = import_syntax_of(language);
    if (syntax) {
        find_imports_at_top(syntax, text, &found);
        VECTOR_EACH(line, differ.new_lines)
            find_import_in_line(syntax, *line, &found);
    }
    if (manifest_kind_of(path))
        read_manifest(manifest_kind_of(path), text, &found, &found);
    add_readme_description(&scratch, text);
    host_linked_with(text, STR("acme/widgets"));
    glob_match(pieces[2], path);
    strset_free(&found);
    line_differ_free(&differ);
    buf_free(&scratch);
}

/* Any bytes, once written as a string, must read back. */
static void fuzz_json(void) {
    JsonParser parser = {0};
    const Json *root = json_parse(&parser, whole);
    for (size_t i = 0; root && i < root->span; i++) {
        json_int(root + i);
        json_double(root + i);
        json_path(root + i, "actor.login");
        require(json_count(root + i) < root->span && utf8_valid(json_str(root + i)));
    }
    Buf written = {0};
    json_write_str(&written, NULL, whole);
    require(json_is(json_parse(&parser, buf_str(&written)), JSON_KIND_STRING));
    buf_free(&written);
    json_parser_free(&parser);
}

static const struct {
    const char *name;
    void (*run)(void);
} TARGETS[] = {
    {"pack", fuzz_pack},       {"delta", fuzz_delta}, {"objects", fuzz_objects},
    {"content", fuzz_content}, {"json", fuzz_json},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Str separator = STR("\n~~~\n");
    Str rest = whole = (Str){(const char *)data, size};
    char *copies[MOST_PIECES];
    for (size_t i = 0; i < MOST_PIECES; i++) {
        const Str piece = str_head(rest, str_find(rest, separator));
        copies[i] = memcpy(reallocate(NULL, piece.length, 1), piece.data, piece.length);
        pieces[i] = (Str){copies[i], piece.length};
        rest = str_from(rest, piece.length + separator.length);
    }
    size_t target = 0;
    while (!str_is(str_after_last(str_of(getenv("FUZZ_ARGUMENTS")), ' '), TARGETS[target].name))
        require(++target < COUNT_OF(TARGETS));
    TARGETS[target].run();
    for (size_t i = 0; i < MOST_PIECES; i++)
        free(copies[i]);
    return 0;
}
