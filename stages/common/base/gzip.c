#include "common/base/gzip.h"

#include "common/base/diagnostics.h"

#define ZLIB_CONST
#include <zlib.h>
#ifdef HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

enum { GZIP_WINDOW_BITS = 15 + 16, LARGEST_STEP = 1 << 30 };

struct Inflater {
    z_stream zlib;
#ifdef HAVE_ISAL
    struct inflate_state *isal;
#endif
};

Inflater *inflater_new(void) {
    Inflater *inflater = allocate_zeroed(1, sizeof *inflater);
    if (inflateInit2(&inflater->zlib, GZIP_WINDOW_BITS) != Z_OK)
        die("out of memory");
#ifdef HAVE_ISAL
    if (fast_paths_enabled()) {
        inflater->isal = allocate_zeroed(1, sizeof *inflater->isal);
        isal_inflate_init(inflater->isal);
    }
#endif
    return inflater;
}

#ifdef HAVE_ISAL
static InflateResult run_isal(struct inflate_state *state, Str *compressed, char *to, size_t room, size_t *written) {
    state->crc_flag = ISAL_GZIP;
    state->next_in = (uint8_t *)compressed->data;
    state->avail_in = (uint32_t)compressed->length;
    state->next_out = (uint8_t *)to;
    state->avail_out = (uint32_t)room;
    const int status = isal_inflate(state);
    *written = room - state->avail_out;
    *compressed = str_tail(*compressed, state->avail_in);
    if (status != ISAL_DECOMP_OK)
        return INFLATE_DAMAGED;
    if (state->block_state != ISAL_BLOCK_FINISH)
        return INFLATE_MORE;
    isal_inflate_reset(state);
    return INFLATE_MEMBER_END;
}
#endif

InflateResult inflater_run(Inflater *inflater, Str *compressed, char *to, size_t room, size_t *written) {
    room = MIN(room, (size_t)LARGEST_STEP);
#ifdef HAVE_ISAL
    if (inflater->isal)
        return run_isal(inflater->isal, compressed, to, room, written);
#endif
    z_stream *stream = &inflater->zlib;
    stream->next_in = (const Bytef *)compressed->data;
    stream->avail_in = (uInt)compressed->length;
    stream->next_out = (Bytef *)to;
    stream->avail_out = (uInt)room;
    const int status = inflate(stream, Z_NO_FLUSH);
    *written = room - stream->avail_out;
    *compressed = str_tail(*compressed, stream->avail_in);
    if (status == Z_STREAM_END)
        return inflateReset(stream) == Z_OK ? INFLATE_MEMBER_END : INFLATE_DAMAGED;
    return status == Z_OK || status == Z_BUF_ERROR ? INFLATE_MORE : INFLATE_DAMAGED;
}

void inflater_free(Inflater *inflater) {
    if (!inflater)
        return;
    inflateEnd(&inflater->zlib);
#ifdef HAVE_ISAL
    free(inflater->isal);
#endif
    free(inflater);
}
