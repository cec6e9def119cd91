#include "extract/git/changes.h"

#include "common/vocab/unearned.h"
#include "extract/git/measure.h"
#include "extract/git/moves.h"
#include "extract/git/tree.h"

typedef VECTOR(uint64_t) SortKeys;

typedef struct {
    Str name, path;
    uint32_t id;
} SortedPath;

static bool add_change(void *context, const TreeChange *found) {
    ChangeBatch *batch = context;
    ChangeRange *range = &batch->ranges.items[batch->ranges.count - 1];
    range->cut_off = range->count == MOST_FILES_PER_COMMIT;
    if (range->cut_off) {
        batch->store->findings->commit_gaps |= gap_bit(GAP_FILES_OF_COMMIT);
        return false;
    }
    const uint32_t path = strset_add(&batch->paths, found->path);
    if (path == batch->path_facts.count)
        VECTOR_PUSH(batch->path_facts, (PathFacts){language_by_path(found->path), manifest_kind_of(found->path),
                                                   unearned_reason(found->path)});
    const PathFacts *facts = &batch->path_facts.items[path];
    FileChange change = {found->old_id,
                         found->new_id,
                         path,
                         path,
                         .language = facts->guess.language,
                         .unread = found->is_link ? STR("link") : facts->unearned};
    if (!object_id_is_set(&found->old_id))
        change.status = CHANGE_ADDED;
    else if (!object_id_is_set(&found->new_id))
        change.status = CHANGE_DELETED;
    VECTOR_PUSH(batch->changes, change);
    range->count++;
    return true;
}

static bool note_folder(void *context, const TreeChange *folder) {
    ChangeBatch *batch = context;
    ChangeRange *range = &batch->ranges.items[batch->ranges.count - 1];
    const bool is_in_new_folder =
        range->new_folder_count && str_starts(folder->path, batch->new_folders.items[batch->new_folders.count - 1]);
    if (!object_id_is_set(&folder->old_id) && !is_in_new_folder && range->new_folder_count < MOST_NEW_FOLDERS) {
        VECTOR_PUSH(batch->new_folders, str_copy(&batch->arena, folder->path));
        range->new_folder_count++;
    }
    return true;
}

size_t batch_add_commit(ChangeBatch *batch, const ObjectId *old_tree, const ObjectId *new_tree) {
    VECTOR_PUSH(batch->ranges,
                (ChangeRange){.first = batch->changes.count, .first_new_folder = batch->new_folders.count});
    const size_t index = batch->ranges.count - 1;
    const bool complete =
        compare_trees(batch->store, old_tree, new_tree, &(TreeVisitor){add_change, note_folder, batch},
                      &batch->store->findings->commit_gaps);
    batch->ranges.items[index].incomplete = !complete;
    pair_unchanged_moves(batch, &batch->ranges.items[index]);
    return index;
}

static int by_name_then_path(const void *a, const void *b) {
    const SortedPath *left = a, *right = b;
    const int order = str_compare(left->name, right->name);
    return order ? order : str_compare(left->path, right->path);
}

static int by_value(const void *a, const void *b) { return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b); }

/* Each path's place when sorted by file name, as git sorts them when it looks for deltas. The caller frees it. */
static uint32_t *rank_paths(const StrSet *paths) {
    VECTOR(SortedPath) sorted = {0};
    for (uint32_t id = 0; id < strset_count(paths); id++)
        VECTOR_PUSH(sorted, (SortedPath){str_after_last(strset_at(paths, id), '/'), strset_at(paths, id), id});
    VECTOR_SORT(sorted, by_name_then_path);
    uint32_t *ranks = allocate_zeroed(sorted.count, sizeof *ranks);
    for (uint32_t rank = 0; rank < sorted.count; rank++)
        ranks[sorted.items[rank].id] = rank;
    VECTOR_FREE(sorted);
    return ranks;
}

static void measure_edits(ChangeBatch *batch, Measurer *measurer, const uint32_t *ranks) {
    SortKeys keys = {0};
    for (size_t i = 0; i < batch->changes.count; i++) {
        const FileChange *change = &batch->changes.items[i];
        if (!change->unread.length && change->status < CHANGE_MOVED)
            VECTOR_PUSH(keys, (uint64_t)ranks[change->path] << 32 | i);
    }
    VECTOR_SORT(keys, by_value);
    VECTOR_EACH(key, keys)
        measure_change(measurer, &batch->changes.items[*key & UINT32_MAX]);
    VECTOR_FREE(keys);
}

/* A likely pair is a move if, as for git, at least half of the file stayed. */
static void measure_edited_moves(ChangeBatch *batch, Measurer *measurer, const uint32_t *ranks) {
    MovePairs pairs = {0};
    SortKeys keys = {0};
    VECTOR_EACH(range, batch->ranges)
        find_likely_moves(batch, range, &pairs);
    for (size_t i = 0; i < pairs.count; i++)
        VECTOR_PUSH(keys, (uint64_t)ranks[pairs.items[i].added->path] << 32 | i);
    VECTOR_SORT(keys, by_value);
    VECTOR_EACH(key, keys) {
        const MovePair pair = pairs.items[*key & UINT32_MAX];
        FileChange moved = as_move(pair);
        if (measure_change(measurer, &moved) >= 0.5) {
            *pair.added = moved;
            pair.deleted->status = CHANGE_MOVED_AWAY;
        }
    }
    VECTOR_FREE(keys);
    VECTOR_FREE(pairs);
}

void batch_measure(ChangeBatch *batch) {
    uint32_t *ranks = rank_paths(&batch->paths);
    Measurer measurer = {.batch = batch};
    measure_edits(batch, &measurer, ranks);
    measure_edited_moves(batch, &measurer, ranks);
    measurer_free(&measurer);
    free(ranks);
}

void batch_clear(ChangeBatch *batch) {
    strset_clear(&batch->paths);
    arena_clear(&batch->arena);
    batch->path_facts.count = batch->changes.count = batch->ranges.count = batch->new_folders.count = 0;
}

void batch_free(ChangeBatch *batch) {
    strset_free(&batch->paths);
    arena_free(&batch->arena);
    VECTOR_FREE(batch->path_facts);
    VECTOR_FREE(batch->changes);
    VECTOR_FREE(batch->ranges);
    VECTOR_FREE(batch->new_folders);
}
