/* One repository's files and folders as they are now, and the moves by which older paths lead to them.
 * Add the files, then the moves, earliest first; only then look paths up. It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_SCORE_TREE_H
#define SKILLMILL_SCORE_TREE_H

#include "common/base/strset.h"

typedef struct {
    uint32_t parent; /* NO_ID for the top, which is "." */
    bool is_folder;
} TreePlace;

typedef struct {
    int64_t time;
    uint32_t to; /* among the moved paths */
} Move;

typedef VECTOR(Move) Moves;

typedef struct {
    StrSet paths, moved_paths;
    VECTOR(TreePlace) places; /* by path */
    VECTOR(Moves) moves;      /* by moved path: away from it */
    bool is_listed;           /* otherwise every path that was not moved away counts as present */
} Tree;

void tree_add_file(Tree *tree, Str path);
void tree_add_move(Tree *tree, Str from, Str to, int64_t time);
/* Where the file that had this path then is now. If it is gone, the nearest folder above it that is left. */
uint32_t tree_find(Tree *tree, Str path, int64_t time);
void tree_free(Tree *tree);

#endif
