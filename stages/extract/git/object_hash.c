#include "extract/git/object_hash.h"

ObjectHash object_hash_start(size_t id_length) {
    ObjectHash hash = {.id_length = id_length};
    if (id_length == SHA1_DIGEST_SIZE)
        sha1_init(&hash.sha1);
    else
        sha256_init(&hash.sha256);
    return hash;
}

void object_hash_add(ObjectHash *hash, Str bytes) {
    if (hash->id_length == SHA1_DIGEST_SIZE)
        sha1_update(&hash->sha1, bytes.length, (const uint8_t *)bytes.data);
    else
        sha256_update(&hash->sha256, bytes.length, (const uint8_t *)bytes.data);
}

bool object_hash_is(ObjectHash *hash, const void *expected) {
    uint8_t digest[LONGEST_OBJECT_ID];
    if (hash->id_length == SHA1_DIGEST_SIZE)
        sha1_digest(&hash->sha1, hash->id_length, digest);
    else
        sha256_digest(&hash->sha256, hash->id_length, digest);
    return !memcmp(digest, expected, hash->id_length);
}

bool object_has_id(const Object *object, const ObjectId *id, size_t id_length) {
    Buf header = {0};
    buf_add(&header, str_of(OBJECT_TYPE_NAMES[object->type]));
    buf_add_byte(&header, ' ');
    buf_add_int(&header, (int64_t)object->size);
    buf_add_byte(&header, '\0');
    ObjectHash hash = object_hash_start(id_length);
    object_hash_add(&hash, buf_str(&header));
    object_hash_add(&hash, object_text(object));
    buf_free(&header);
    return object_hash_is(&hash, id->bytes);
}
