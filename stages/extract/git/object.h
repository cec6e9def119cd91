/* The contents of a git object, shared by counting references. Whoever is handed one releases it. */
#ifndef SKILLMILL_EXTRACT_OBJECT_H
#define SKILLMILL_EXTRACT_OBJECT_H

#include "common/base/str.h"

/* Room after the data, so that short copies can be done in fixed steps. */
enum { OBJECT_PADDING = 16 };

/* Numbered as in a pack. */
typedef enum { TYPE_NONE, TYPE_COMMIT, TYPE_TREE, TYPE_BLOB, TYPE_TAG, TYPE_COUNT } ObjectType;

extern const char *const OBJECT_TYPE_NAMES[TYPE_COUNT];

typedef struct {
    size_t references, size;
    ObjectType type;
    uint32_t entry_crc; /* of the bytes that it has in its pack */
    bool is_from_delta;
    bool is_hashed;           /* it has been found to have the id that it was asked for by */
    _Alignas(16) char data[]; /* as malloc would give it, since copying and comparing it is a hot path */
} Object;

typedef enum { OBJECT_FOUND, OBJECT_MISSING, OBJECT_TOO_LARGE } ObjectStatus;

/* "TYPE SIZE" */
bool object_header_parse(Str header, ObjectType *type, size_t *size);
Object *object_new(size_t size, ObjectType type);
void object_release(Object *object);

static inline Object *object_share(Object *object) {
    object->references++;
    return object;
}

static inline Str object_text(const Object *object) { return object ? (Str){object->data, object->size} : NO_STR; }

#endif
