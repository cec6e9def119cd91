#include "extract/git/tree.h"

/* A few trees that name each other many times can stand for billions of folders or files. */
enum { DEEPEST_FOLDER = 500, MOST_FOLDERS = 1000 * 1000, MOST_LISTED_BYTES = 256 << 20 };

typedef struct {
    Str whole, name;
    const char *id;
    bool is_folder, is_link;
} Entry;

typedef struct {
    ObjectStore *store;
    const TreeVisitor *visitor;
    Buf path;
    size_t folders, listed_bytes;
    Gaps gaps;
    bool lacks_listing, stopped;
} Comparison;

static void compare_folders(Comparison *comparison, const ObjectId *old_tree, const ObjectId *new_tree, int depth);

/* An entry is "MODE NAME", a NUL and the id. `whole` is empty at the end of the tree. */
static Entry first_entry(Comparison *comparison, Str tree) {
    const size_t nul = str_find_byte(tree, '\0'), id_length = comparison->store->repository->id_length;
    const Str mode = str_before(str_head(tree, nul), ' ');
    if (nul == NOT_FOUND || mode.length >= nul || tree.length - nul - 1 < id_length) {
        if (tree.length)
            comparison->gaps |= gap_bit(GAP_BAD_LISTING);
        return (Entry){0};
    }
    return (Entry){str_head(tree, nul + 1 + id_length), str_from(str_head(tree, nul), mode.length + 1),
                   tree.data + nul + 1, str_ends(mode, STR("40000")), str_is(mode, "120000") || str_is(mode, "160000")};
}

/* Git sorts a folder as if its name ended in a slash. */
static int compare_entries(const Entry *a, const Entry *b) {
    if (!a->whole.length || !b->whole.length)
        return COMPARE(b->whole.length, a->whole.length);
    const size_t shared = MIN(a->name.length, b->name.length);
    const int order = memcmp(a->name.data, b->name.data, shared);
    if (order)
        return order;
    const int after_a = a->name.length > shared ? (uint8_t)a->name.data[shared] : a->is_folder * '/';
    const int after_b = b->name.length > shared ? (uint8_t)b->name.data[shared] : b->is_folder * '/';
    return COMPARE(after_a, after_b);
}

/* `entry` is whichever of the two sides is there. */
static void report(Comparison *comparison, const Entry *entry, const Entry *old_entry, const Entry *new_entry,
                   int depth) {
    const TreeVisitor *visitor = comparison->visitor;
    const size_t id_length = comparison->store->repository->id_length, folder_length = comparison->path.length;
    TreeChange change = {.is_link = (old_entry && old_entry->is_link) || entry->is_link};
    if (old_entry)
        memcpy(change.old_id.bytes, old_entry->id, id_length);
    if (new_entry)
        memcpy(change.new_id.bytes, new_entry->id, id_length);
    buf_add(&comparison->path, entry->name);
    if (entry->is_folder)
        buf_add_byte(&comparison->path, '/');
    change.path = buf_str(&comparison->path);
    if (!entry->is_folder)
        comparison->stopped = !visitor->file(visitor->context, &change);
    else if (!visitor->folder || visitor->folder(visitor->context, &change))
        compare_folders(comparison, &change.old_id, &change.new_id, depth + 1);
    comparison->path.length = folder_length;
}

/* Most entries are the same on both sides, and need no parsing. */
static void skip_equal_entries(Str *a, Str *b, size_t id_length) {
    const size_t same = str_common_start(*a, *b);
    size_t skipped = same == a->length && same == b->length ? same : 0;
    for (size_t nul; (nul = str_find_byte(str_from(str_head(*a, same), skipped), '\0')) != NOT_FOUND &&
                     skipped + nul + 1 + id_length <= same;)
        skipped += nul + 1 + id_length;
    *a = str_from(*a, skipped);
    *b = str_from(*b, skipped);
}

static void compare_listings(Comparison *comparison, Str old_rest, Str new_rest, int depth) {
    while (!comparison->stopped) {
        skip_equal_entries(&old_rest, &new_rest, comparison->store->repository->id_length);
        const Entry old_entry = first_entry(comparison, old_rest), new_entry = first_entry(comparison, new_rest);
        if (!old_entry.whole.length && !new_entry.whole.length)
            return;
        const int order = compare_entries(&old_entry, &new_entry);
        report(comparison, order >= 0 ? &new_entry : &old_entry, order <= 0 ? &old_entry : NULL,
               order >= 0 ? &new_entry : NULL, depth);
        if (order <= 0)
            old_rest = str_from(old_rest, old_entry.whole.length);
        if (order >= 0)
            new_rest = str_from(new_rest, new_entry.whole.length);
    }
}

static bool is_within_limits(Comparison *comparison, int depth) {
    if (depth > DEEPEST_FOLDER)
        comparison->gaps |= gap_bit(GAP_FOLDER_DEPTH);
    else if (++comparison->folders > MOST_FOLDERS)
        comparison->gaps |= gap_bit(GAP_FOLDER_COUNT);
    else if (comparison->listed_bytes > MOST_LISTED_BYTES)
        comparison->gaps |= gap_bit(GAP_LISTED_BYTES);
    else
        return true;
    return false;
}

static bool load_listing(Comparison *comparison, const ObjectId *tree, Object **listing) {
    if (!object_id_is_set(tree))
        return true;
    const ObjectStatus status = object_store_read_tree(comparison->store, tree, listing);
    comparison->listed_bytes += object_text(*listing).length;
    comparison->lacks_listing |= status == OBJECT_MISSING;
    if (status == OBJECT_TOO_LARGE)
        comparison->gaps |= gap_bit(GAP_LISTING_SIZE);
    return status == OBJECT_FOUND;
}

static void compare_folders(Comparison *comparison, const ObjectId *old_tree, const ObjectId *new_tree, int depth) {
    if (object_id_equal(old_tree, new_tree) || !is_within_limits(comparison, depth))
        return;
    Object *old_listing = NULL, *new_listing = NULL;
    const bool has_new = load_listing(comparison, new_tree, &new_listing);
    const bool has_old = load_listing(comparison, old_tree, &old_listing);
    if (has_old && has_new)
        compare_listings(comparison, object_text(old_listing), object_text(new_listing), depth);
    object_release(old_listing);
    object_release(new_listing);
}

bool compare_trees(ObjectStore *store, const ObjectId *old_tree, const ObjectId *new_tree, const TreeVisitor *visitor,
                   Gaps *gaps) {
    Comparison comparison = {.store = store, .visitor = visitor};
    compare_folders(&comparison, old_tree, new_tree, 0);
    buf_free(&comparison.path);
    *gaps |= comparison.gaps;
    return !comparison.gaps && !comparison.lacks_listing;
}

bool read_tree_id(ObjectStore *store, const ObjectId *commit, ObjectId *tree) {
    Object *object = object_store_get(store, commit);
    Str first_line = str_before(object_text(object), '\n');
    const bool found = str_skip(&first_line, STR("tree ")) && object_id_parse(first_line, tree);
    object_release(object);
    return found;
}
