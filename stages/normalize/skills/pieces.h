/* Splits a path or a subject into lower-case pieces, at punctuation, case changes and digits.
 * Pieces owns its memory, and can be used again. */
#ifndef SKILLMILL_NORMALIZE_PIECES_H
#define SKILLMILL_NORMALIZE_PIECES_H

#include "common/base/str.h"

typedef struct {
    size_t start, end; /* in `letters` */
    bool after_gap;    /* it starts the text, or follows more than a hyphen, a dot or an underscore */
    bool before_slash;
} Piece;

typedef struct {
    Buf letters; /* all the pieces, run together */
    VECTOR(Piece) list;
} Pieces;

void split_into_pieces(Pieces *pieces, Str text);

static inline Str joined_pieces(const Pieces *pieces, size_t first, size_t end) {
    const size_t start = pieces->list.items[first].start;
    return (Str){pieces->letters.data + start, pieces->list.items[end - 1].end - start};
}

#endif
