/* The contents of a git object, shared by counting references. Whoever is handed one releases it. */
#ifndef SKILLMILL_EXTRACT_OBJECT_H
#define SKILLMILL_EXTRACT_OBJECT_H

#include "common/base/str.h"

/* Room after the data, so that short copies can be done in fixed steps. */
enum { OBJECT_PADDING = 16 };

typedef struct {
    size_t references, size;
    char data[];
} Object;

typedef enum { OBJECT_FOUND, OBJECT_MISSING, OBJECT_TOO_LARGE } ObjectStatus;

Object *object_new(size_t size);
void object_release(Object *object);

static inline Object *object_share(Object *object) {
    object->references++;
    return object;
}

static inline Str object_text(const Object *object) { return object ? (Str){object->data, object->size} : NO_STR; }

#endif
