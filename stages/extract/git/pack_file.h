/* One pack and its index, mapped into memory, and the checks of them as whole files. */
#ifndef SKILLMILL_EXTRACT_PACK_FILE_H
#define SKILLMILL_EXTRACT_PACK_FILE_H

#include "extract/git/findings.h"

enum { FANOUT_START = 8, NAMES_START = FANOUT_START + 256 * 4, PACK_HEADER_SIZE = 12 };

typedef struct {
    Buf stem; /* their path without ".pack" or ".idx" */
    Str index, data;
    size_t count; /* of objects; 0 if the index is of no use to us */
} Pack;

static inline uint32_t number_at(Str bytes, size_t at) {
    const uint8_t *from = (const uint8_t *)bytes.data + at;
    return (uint32_t)from[0] << 24 | (uint32_t)from[1] << 16 | (uint32_t)from[2] << 8 | from[3];
}

/* Notes the damage that shows at the ends of the files. A pack that is cut short still gives what it has. */
Pack pack_open(Str stem, size_t id_length, Findings *findings);
/* Compares the index, and the pack too if `with_data`, with the checksum at its end. */
void pack_verify(const Pack *pack, size_t id_length, bool with_data, Findings *findings);
void pack_close(Pack *pack);

#endif
