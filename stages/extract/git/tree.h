/* Compares two git trees, as `git diff-tree -r --no-renames` does. What a visitor gets lasts only for the call. */
#ifndef SKILLMILL_EXTRACT_TREE_H
#define SKILLMILL_EXTRACT_TREE_H

#include "extract/git/object_store.h"

typedef struct {
    Str path;
    ObjectId old_id, new_id; /* none for a file that was added or deleted */
    bool is_link;            /* a symbolic link or a submodule, on either side */
} TreeChange;

typedef struct {
    /* Returns false to stop. */
    bool (*file)(void *context, const TreeChange *change);
    /* May be NULL. Gets a changed folder, whose path ends with a slash, and returns whether to look inside. */
    bool (*folder)(void *context, const TreeChange *change);
    void *context;
} TreeVisitor;

/* False if the commit cannot be read. */
bool read_tree_id(ObjectStore *store, const ObjectId *commit, ObjectId *tree);
/* A tree that is not set counts as empty. False if some part could not be read. The store notes what is missing or
 * damaged, and any other reason is added to `gaps`. */
bool compare_trees(ObjectStore *store, const ObjectId *old_tree, const ObjectId *new_tree, const TreeVisitor *visitor,
                   Gaps *gaps);

#endif
