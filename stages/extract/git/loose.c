#include "extract/git/loose.h"

#include "common/base/diagnostics.h"
#include "extract/git/object_hash.h"

#define ZLIB_CONST
#include <zlib.h>

enum { PIECE_SIZE = 32 * 1024, LARGEST_FEED = 1 << 30 };

typedef struct {
    z_stream stream;
    Str unfed;
    int state;
    ObjectHash hash;
    char piece[PIECE_SIZE];
} Unpacker;

/* The next bytes, which have been hashed. Empty at the end and after a fault. */
static Str next_piece(Unpacker *unpacker) {
    z_stream *stream = &unpacker->stream;
    stream->next_out = (Bytef *)unpacker->piece;
    stream->avail_out = PIECE_SIZE;
    while (unpacker->state == Z_OK && stream->avail_out) {
        if (!stream->avail_in) {
            stream->next_in = (const Bytef *)unpacker->unfed.data;
            stream->avail_in = (uInt)MIN(unpacker->unfed.length, (size_t)LARGEST_FEED);
            unpacker->unfed = str_from(unpacker->unfed, stream->avail_in);
        }
        unpacker->state = inflate(stream, Z_NO_FLUSH);
    }
    if (unpacker->state == Z_MEM_ERROR)
        die("out of memory");
    const Str piece = {unpacker->piece, PIECE_SIZE - stream->avail_out};
    object_hash_add(&unpacker->hash, piece);
    return piece;
}

/* Passes exactly `size` bytes, of which `piece` is the start, to `object` unless it is NULL. */
static bool read_contents(Unpacker *unpacker, Str piece, size_t size, Object *object) {
    size_t done = 0;
    do {
        if (piece.length > size - done)
            return false;
        if (object && piece.length)
            memcpy(object->data + done, piece.data, piece.length);
        done += piece.length;
        piece = next_piece(unpacker);
    } while (piece.length);
    return done == size && unpacker->state == Z_STREAM_END;
}

ObjectStatus loose_read(Str file, const ObjectId *id, size_t id_length, size_t size_limit, Object **object) {
    Unpacker unpacker = {.unfed = file, .state = Z_OK, .hash = object_hash_start(id_length)};
    if (inflateInit(&unpacker.stream) != Z_OK)
        die("out of memory");
    const Str start = next_piece(&unpacker);
    const Str header = str_before(start, '\0');
    ObjectType type = TYPE_NONE;
    size_t size = 0;
    bool is_sound = object_header_parse(header, &type, &size);
    *object = is_sound && size <= size_limit ? object_new(size, type) : NULL;
    is_sound = is_sound && read_contents(&unpacker, str_from(start, header.length + 1), size, *object);
    (void)inflateEnd(&unpacker.stream); /* It fails only for a stream that was never started. */
    if (is_sound && object_hash_is(&unpacker.hash, id->bytes))
        return *object ? OBJECT_FOUND : OBJECT_TOO_LARGE;
    object_release(*object);
    *object = NULL;
    return OBJECT_MISSING;
}
