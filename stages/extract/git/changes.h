/* The changed files of a batch of commits. They are listed commit by commit, and then measured path by path,
 * which keeps git's chains of deltas in the cache. The ChangeBatch owns everything in it. */
#ifndef SKILLMILL_EXTRACT_CHANGES_H
#define SKILLMILL_EXTRACT_CHANGES_H

#include "common/base/strset.h"
#include "extract/content/file_language.h"
#include "extract/content/manifests.h"
#include "extract/git/object_store.h"

enum { MOST_FILES_PER_COMMIT = 50000, MOST_NEW_FOLDERS = 50, SKETCH_SIZE = 16 };

typedef enum { CHANGE_EDITED, CHANGE_ADDED, CHANGE_DELETED, CHANGE_MOVED, CHANGE_MOVED_AWAY } ChangeStatus;

/* What the path alone says. */
typedef struct {
    LanguageGuess guess;
    const ManifestKind *manifest;
    Str unearned;
} PathFacts;

typedef struct {
    ObjectId old_id, new_id;
    uint32_t path, old_path; /* numbers in `paths` */
    ChangeStatus status;
    uint32_t added, deleted;
    bool counted, reformatted, only_comments;
    uint64_t patch;
    const Language *language;
    Str unread;
    Str imports, new_imports, marks; /* as JSON arrays */
    uint32_t *sketch;                /* SKETCH_SIZE sample lines, if the file may be half of a move */
} FileChange;

/* One commit's part of `changes`. */
typedef struct {
    size_t first, count;
    size_t first_new_folder, new_folder_count; /* in `new_folders` */
    bool incomplete, cut_off;
} ChangeRange;

typedef struct {
    ObjectStore *store;
    StrSet paths;
    VECTOR(PathFacts) path_facts;
    VECTOR(FileChange) changes;
    VECTOR(ChangeRange) ranges;
    StrList new_folders; /* the topmost that a commit's parent lacks, each with its slash */
    Arena arena;
} ChangeBatch;

/* Lists one commit's files, and returns its place in `ranges`. */
size_t batch_add_commit(ChangeBatch *batch, const ObjectId *old_tree, const ObjectId *new_tree);
/* Counts lines, finds imports and pairs moved files. */
void batch_measure(ChangeBatch *batch);
void batch_clear(ChangeBatch *batch);
void batch_free(ChangeBatch *batch);

#endif
