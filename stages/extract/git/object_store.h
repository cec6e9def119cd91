/* Reads any object of a repository: from its packs and loose files where that works, and from `git cat-file`
 * otherwise. Whatever it cannot deliver, it explains in the findings. */
#ifndef SKILLMILL_EXTRACT_OBJECT_STORE_H
#define SKILLMILL_EXTRACT_OBJECT_STORE_H

#include "common/base/strset.h"
#include "extract/git/pack.h"

typedef struct {
    const GitRepository *repository;
    Findings *findings;
    StrSet folders; /* its own folder of objects, then those that it borrows from */
    Packs *packs;
    bool reads_packs; /* false without the fast paths */
    size_t hashed_bytes;
    bool knows_filter, may_lack_trees;
    Process cat_file; /* started when first needed */
    Buf scratch;
    StrSet *missing; /* if set, it gets the id of each tree and blob that is not there */
} ObjectStore;

ObjectStore object_store_open(const GitRepository *repository, Findings *findings);
/* For blobs. On OBJECT_FOUND the caller releases `object`; otherwise it is NULL. */
ObjectStatus object_store_read(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object);
/* The same for trees. */
ObjectStatus object_store_read_tree(ObjectStore *store, const ObjectId *id, Object **object);
/* For commits: NULL, which is damage, if it cannot be read. */
Object *object_store_get(ObjectStore *store, const ObjectId *id);
/* For an object that need not be there. Only damage is noted. */
ObjectStatus object_store_try(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object);
/* Records that an object which is needed is not there. */
void object_store_note_missing(ObjectStore *store, const ObjectId *id, ObjectType type);
bool object_store_is_partial_clone(ObjectStore *store);
void object_store_close(ObjectStore *store);

#endif
