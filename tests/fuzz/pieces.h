/* A target that takes several texts gets the pieces between separators, each in an allocation of its exact size, so
 * that ASan sees a read past it. */
#ifndef SKILLMILL_FUZZ_PIECES_H
#define SKILLMILL_FUZZ_PIECES_H

#include "common/base/str.h"

enum { MOST_PIECES = 8 };

/* Frees what `pieces` held before. */
static inline void cut_into_pieces(Str rest, Str pieces[MOST_PIECES]) {
    const Str separator = STR("\n~~~\n");
    for (size_t i = 0; i < MOST_PIECES; i++) {
        const Str piece = str_head(rest, str_find(rest, separator));
        free((void *)pieces[i].data);
        pieces[i] = (Str){memcpy(reallocate(NULL, piece.length, 1), piece.data, piece.length), piece.length};
        rest = str_from(rest, piece.length + separator.length);
    }
}

static inline void require(bool holds) {
    if (!holds)
        abort();
}

#endif
