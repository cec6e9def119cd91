#include "extract/git/delta.h"

bool take_size(Str *rest, uint64_t *size) {
    *size = 0;
    uint8_t byte = 0x80;
    for (unsigned shift = 0; byte & 0x80; shift += 7) {
        if (shift > 49 || !take_byte(rest, &byte))
            return false;
        *size |= (uint64_t)(byte & 0x7F) << shift;
    }
    return true;
}

/* The bits of `command` say which bytes of the offset and of the length follow. */
static Str take_copy(Str *rest, uint8_t command, Str base) {
    uint64_t fields = 0;
    for (unsigned present = command & 0x7FU; present; present &= present - 1) {
        uint8_t byte = 0;
        if (!take_byte(rest, &byte))
            return NO_STR;
        fields |= (uint64_t)byte << (8 * __builtin_ctz(present));
    }
    const size_t offset = fields & UINT32_MAX, length = fields >> 32 ? fields >> 32 : 0x10000;
    return offset + length <= base.length ? (Str){base.data + offset, length} : NO_STR;
}

static Str take_insert(Str *rest, size_t length) {
    const Str bytes = length <= rest->length ? str_head(*rest, length) : NO_STR;
    *rest = str_from(*rest, length);
    return bytes;
}

Object *delta_apply(const Object *base, const Object *delta, size_t size_limit) {
    Str rest = object_text(delta);
    uint64_t base_size = 0, size = 0;
    if (!take_size(&rest, &base_size) || !take_size(&rest, &size) || base_size != base->size || size > size_limit)
        return NULL;
    Object *result = object_new(size, base->type);
    result->is_from_delta = true;
    size_t written = 0;
    bool sound = true;
    for (uint8_t command; sound && take_byte(&rest, &command);) {
        const Str piece = command & 0x80 ? take_copy(&rest, command, object_text(base)) : take_insert(&rest, command);
        sound = piece.length && piece.length <= size - written;
        if (sound && piece.length <= OBJECT_PADDING)
            memcpy(result->data + written, piece.data, OBJECT_PADDING);
        else if (sound)
            memcpy(result->data + written, piece.data, piece.length);
        written += piece.length;
    }
    if (sound && written == size)
        return result;
    object_release(result);
    return NULL;
}
