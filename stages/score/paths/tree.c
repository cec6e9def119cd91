#include "score/paths/tree.h"

#include "common/record/code_paths.h"

enum { MOST_MOVES_OF_A_FILE = 200 };

static uint32_t add_place(Tree *tree, Str path, bool is_folder) {
    const uint32_t known = strset_find(&tree->paths, path);
    if (known != NO_ID) {
        tree->places.items[known].is_folder |= is_folder;
        return known;
    }
    const uint32_t parent = is_top_folder(path) ? NO_ID : add_place(tree, folder_above(path), true);
    VECTOR_PUSH(tree->places, (TreePlace){parent, is_folder || parent == NO_ID});
    return strset_add(&tree->paths, path);
}

void tree_add_file(Tree *tree, Str path) {
    if (path.length && path.length <= LONGEST_CODE_PATH)
        add_place(tree, path, false);
    tree->is_listed = true;
}

static uint32_t add_moved_path(Tree *tree, Str path) {
    const uint32_t id = strset_add(&tree->moved_paths, path);
    VECTOR_COVER(tree->moves, id);
    return id;
}

void tree_add_move(Tree *tree, Str from, Str to, int64_t time) {
    const uint32_t target = add_moved_path(tree, to), source = add_moved_path(tree, from);
    VECTOR_PUSH(tree->moves.items[source], (Move){time, target});
}

/* The first move after that time. A change that was written before a move and dated after it finds none, and if its
 * path is gone takes the last. */
static const Move *next_move(const Tree *tree, uint32_t moved, int64_t time) {
    const Moves *moves = &tree->moves.items[moved];
    size_t low = 0, high = moves->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (moves->items[middle].time > time)
            high = middle;
        else
            low = middle + 1;
    }
    if (low < moves->count)
        return &moves->items[low];
    const bool is_gone = tree->is_listed && !strset_has(&tree->paths, strset_at(&tree->moved_paths, moved));
    return is_gone && moves->count ? &moves->items[moves->count - 1] : NULL;
}

/* A move that leads to no present file may be on a branch that was never merged, so the last path on the way that is
 * present stands. */
static Str follow_moves(const Tree *tree, Str path, int64_t time) {
    Str present = NO_STR;
    uint32_t moved = strset_find(&tree->moved_paths, path);
    for (int count = 0; moved != NO_ID && count < MOST_MOVES_OF_A_FILE; count++) {
        path = strset_at(&tree->moved_paths, moved);
        if (!tree->is_listed || strset_has(&tree->paths, path))
            present = path;
        const Move *move = next_move(tree, moved, time);
        moved = move ? move->to : NO_ID;
        time = move ? MAX(time, move->time) : time;
    }
    return str_or(present, path);
}

uint32_t tree_find(Tree *tree, Str path, int64_t time) {
    path = follow_moves(tree, path, time);
    if (!tree->is_listed && path.length && path.length <= LONGEST_CODE_PATH)
        return add_place(tree, path, false);
    path = str_head(path, LONGEST_CODE_PATH);
    while (!is_top_folder(path) && !strset_has(&tree->paths, path))
        path = folder_above(path);
    return add_place(tree, path, false);
}

void tree_free(Tree *tree) {
    VECTOR_EACH(moves, tree->moves)
        VECTOR_FREE(*moves);
    VECTOR_FREE(tree->moves);
    VECTOR_FREE(tree->places);
    strset_free(&tree->paths);
    strset_free(&tree->moved_paths);
    tree->is_listed = false;
}
