/* Reads any object of a repository: from the packs where that works, and from `git cat-file` otherwise. */
#ifndef SKILLMILL_EXTRACT_OBJECT_STORE_H
#define SKILLMILL_EXTRACT_OBJECT_STORE_H

#include "common/base/strset.h"
#include "extract/git/pack.h"

typedef struct {
    const GitRepository *repository;
    Packs *packs; /* NULL without the fast paths */
    bool has_alternates;
    Process cat_file; /* started when first needed */
    Buf scratch;
    StrSet *missing; /* if set, it gets the id of each object that could not be read */
} ObjectStore;

ObjectStore object_store_open(const GitRepository *repository);
/* On OBJECT_FOUND the caller releases `object`; otherwise it is NULL. */
ObjectStatus object_store_read(ObjectStore *store, const ObjectId *id, size_t size_limit, Object **object);
/* For commits and trees: NULL if it is missing or absurdly large. */
Object *object_store_get(ObjectStore *store, const ObjectId *id);
void object_store_close(ObjectStore *store);

#endif
