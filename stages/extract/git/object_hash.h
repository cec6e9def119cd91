/* The hash by which git names an object and ends a pack: SHA-1 or SHA-256, as the length of an id says. */
#ifndef SKILLMILL_EXTRACT_OBJECT_HASH_H
#define SKILLMILL_EXTRACT_OBJECT_HASH_H

#include "extract/git/git.h"
#include "extract/git/object.h"

#include <nettle/sha1.h>
#include <nettle/sha2.h>

typedef struct {
    size_t id_length;
    union {
        struct sha1_ctx sha1;
        struct sha256_ctx sha256;
    };
} ObjectHash;

ObjectHash object_hash_start(size_t id_length);
void object_hash_add(ObjectHash *hash, Str bytes);
/* Ends the hash, and compares it with an id's bytes. */
bool object_hash_is(ObjectHash *hash, const void *expected);
bool object_has_id(const Object *object, const ObjectId *id, size_t id_length);

#endif
