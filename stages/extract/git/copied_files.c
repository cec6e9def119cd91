#include "extract/git/copied_files.h"

#include "extract/content/licences.h"
#include "extract/git/library_folders.h"
#include "extract/git/message.h"

enum { DEEPEST_LIBRARY = 8, FEWEST_FILES_WITHOUT_LICENCE = 4, MOST_NEIGHBOURS = 50 };

typedef struct {
    ChangeBatch *batch;
    const Commit *commit;
    FileChange *end;
    bool knows_insiders, has_own_holder;
    StrSet insiders; /* words of the author's name and address, and of the holders in the project's own licence */
    StrSet own_titles;
    size_t searches;
} Inspection;

/* The changes in one folder, which lie together. */
typedef struct {
    Str path;
    FileChange *first, *end;
    const FileChange *licence;
    size_t source_files;
    bool is_new;
} Folder;

static Str path_of(const ChangeBatch *batch, const FileChange *change) {
    return strset_at(&batch->paths, change->path);
}

static bool is_inside(Str path, Str folder) {
    return path.length > folder.length && path.data[folder.length] == '/' && str_starts(path, folder);
}

static void mark(FileChange *change) { change->unread = str_or(change->unread, STR("vendored")); }

/* A squashed subtree's commit has the library at its top. Once rebased, it has it in its folder, perhaps beside the
 * author's own work. */
static void mark_subtree(ChangeBatch *batch, FileChange *first, const FileChange *end, Subtree subtree) {
    bool is_in_place = false;
    for (const FileChange *change = first; change < end; change++)
        is_in_place |= is_inside(path_of(batch, change), subtree.folder);
    for (FileChange *change = first; change < end; change++)
        if (is_in_place ? is_inside(path_of(batch, change), subtree.folder) : subtree.is_whole_commit)
            mark(change);
}

static bool visit_top_file(void *context, const TreeChange *file) {
    Inspection *inspection = context;
    if (!file->is_link && is_licence(file->path))
        read_licence(inspection->batch->store, &file->new_id, &inspection->insiders, &inspection->own_titles);
    return true;
}

static bool skip_folder(void *context, const TreeChange *folder) {
    (void)context;
    (void)folder;
    return false;
}

static void find_insiders(Inspection *inspection) {
    Gaps gaps = 0;
    if (inspection->knows_insiders)
        return;
    inspection->knows_insiders = true;
    compare_trees(inspection->batch->store, &(ObjectId){{0}}, &inspection->commit->tree,
                  &(TreeVisitor){visit_top_file, skip_folder, inspection}, &gaps);
    inspection->has_own_holder = strset_count(&inspection->insiders) > 0;
    add_name_words(&inspection->insiders, inspection->commit->author.who.name);
    add_name_words(&inspection->insiders, inspection->commit->author.who.email);
}

typedef struct {
    ObjectStore *store;
    Str folder;
    const StrSet *holders;
    size_t licences_read;
    bool is_found;
} NeighbourSearch;

static bool visit_neighbour(void *context, const TreeChange *folder) {
    const NeighbourSearch *search = context;
    const Str path = str_head(folder->path, folder->path.length - 1);
    const Str parent = str_head(path, path.length - str_after_last(path, '/').length);
    return str_starts(search->folder, parent) && !str_equal(path, search->folder);
}

static bool visit_neighbours_file(void *context, const TreeChange *file) {
    NeighbourSearch *search = context;
    if (file->is_link || !is_licence(file->path))
        return true;
    StrSet holders = {0};
    read_licence(search->store, &file->new_id, &holders, NULL);
    search->is_found = share_a_word(&holders, search->holders);
    strset_free(&holders);
    return !search->is_found && ++search->licences_read < MOST_NEIGHBOURS;
}

/* Whether a folder above this one, or beside one of those, has the same holder: then it is one of a family. */
static bool has_kindred_neighbour(Inspection *inspection, Str folder, const StrSet *holders) {
    NeighbourSearch search = {inspection->batch->store, folder, holders};
    Gaps gaps = 0;
    if (inspection->searches++ < MOST_NEIGHBOURS)
        compare_trees(search.store, &(ObjectId){{0}}, &inspection->commit->tree,
                      &(TreeVisitor){visit_neighbours_file, visit_neighbour, &search}, &gaps);
    return search.is_found;
}

/* The packages of a monorepo have licences too, so the holder decides. Where one of the two licences names none, the
 * folder's place and the kind of licence do. */
static bool has_foreign_licence(Inspection *inspection, const Folder *folder) {
    StrSet holders = {0}, title = {0};
    find_insiders(inspection);
    read_licence(inspection->batch->store, &folder->licence->new_id, &holders, &title);
    const FolderPlace place = place_of_folder(folder->path);
    const bool is_own_kind = share_a_word(&title, &inspection->own_titles);
    bool is_foreign;
    if (!strset_count(&holders))
        is_foreign = place == PLACE_OF_LIBRARIES || (place == PLACE_LIKELY && !is_own_kind);
    else if (share_a_word(&holders, &inspection->insiders))
        is_foreign = false;
    else if (place == PLACE_ORDINARY)
        is_foreign =
            (inspection->has_own_holder || !is_own_kind) && !has_kindred_neighbour(inspection, folder->path, &holders);
    else
        is_foreign = true;
    strset_free(&holders);
    strset_free(&title);
    return is_foreign;
}

static bool is_copy(Inspection *inspection, const Folder *folder) {
    if (!folder->is_new || !folder->source_files)
        return false;
    if (folder->licence && has_foreign_licence(inspection, folder))
        return true;
    if (folder->source_files < FEWEST_FILES_WITHOUT_LICENCE && !folder->licence)
        return false;
    /* Below the top, "external" is as often the project's own client for some service. */
    const bool is_second_level = str_find_byte(folder->path, '/') == str_find_last(folder->path, '/');
    if (!folder->licence && is_second_level && place_of_folder(folder->path) == PLACE_OF_LIBRARIES)
        return true;
    return is_release_folder(folder->path) || announces_copy(inspection->commit->subject, folder->path);
}

static Folder folder_from(const Inspection *inspection, FileChange *first, Str path) {
    Folder folder = {path, first, first, .is_new = true};
    for (; folder.is_new && folder.end < inspection->end; folder.end++) {
        const Str file = path_of(inspection->batch, folder.end);
        if (!is_inside(file, path))
            break;
        folder.is_new = folder.end->status == CHANGE_ADDED;
        folder.source_files += folder.end->language && folder.end->language->kind <= LANGUAGE_MARKUP;
        if (!folder.licence && str_find_last(file, '/') == path.length && is_licence(file))
            folder.licence = folder.end;
    }
    return folder;
}

/* Looks at each folder that this change is the first in, and returns the next change to look at. */
static FileChange *inspect_folders(Inspection *inspection, FileChange *change, Str previous) {
    const Str path = path_of(inspection->batch, change);
    for (size_t end = 0, depth = 0; end < path.length && depth < DEEPEST_LIBRARY; end++) {
        if (path.data[end] != '/')
            continue;
        depth++;
        if (is_inside(previous, str_head(path, end)))
            continue;
        const Folder folder = folder_from(inspection, change, str_head(path, end));
        if (!is_copy(inspection, &folder))
            continue;
        for (; change < folder.end; change++)
            mark(change);
        return change;
    }
    return change + 1;
}

void mark_copied_files(ChangeBatch *batch, const ChangeRange *range, const Commit *commit) {
    if (!range->count)
        return;
    FileChange *first = &batch->changes.items[range->first];
    Inspection inspection = {batch, commit, first + range->count};
    const Subtree subtree = read_subtree(commit);
    if (subtree.folder.length)
        mark_subtree(batch, first, inspection.end, subtree);
    for (FileChange *change = first; change < inspection.end;) {
        if (change->status == CHANGE_ADDED)
            change = inspect_folders(&inspection, change, change > first ? path_of(batch, change - 1) : NO_STR);
        else
            change++;
    }
    strset_free(&inspection.insiders);
    strset_free(&inspection.own_titles);
}
