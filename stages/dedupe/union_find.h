/* Disjoint sets over 0..n-1, in an array of parents that the caller owns. A set's smallest member is its root. */
#ifndef SKILLMILL_DEDUPE_UNION_FIND_H
#define SKILLMILL_DEDUPE_UNION_FIND_H

#include "common/base/memory.h"

#include <stdint.h>

static inline uint32_t *sets_new(size_t count) {
    uint32_t *parents = allocate_zeroed(count, sizeof *parents);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

static inline uint32_t set_of(uint32_t *parents, uint32_t member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

/* Returns the root of the joined set. */
static inline uint32_t sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = set_of(parents, a);
    b = set_of(parents, b);
    return parents[MAX(a, b)] = MIN(a, b);
}

#endif
