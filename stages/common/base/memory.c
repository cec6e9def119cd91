#include "common/base/memory.h"

#include "common/base/diagnostics.h"

#include <stdalign.h>
#include <stdint.h>
#include <sys/mman.h>

enum { FIRST_BLOCK_SIZE = 1024, LARGEST_BLOCK_SIZE = 1 << 20, LARGE_PAGE_SIZE = 2 << 20 };

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static size_t checked_size(size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
        die("out of memory");
    return total ? total : 1;
}

void *allocate_zeroed(size_t count, size_t size) {
    void *memory = calloc(1, checked_size(count, size));
    if (!memory)
        die("out of memory");
    return memory;
}

void *reallocate(void *memory, size_t count, size_t size) {
    void *moved = realloc(memory, checked_size(count, size));
    if (!moved)
        die("out of memory");
    return moved;
}

void *allocate_large(size_t size) {
    void *memory = NULL;
    if (posix_memalign(&memory, LARGE_PAGE_SIZE, checked_size(size, 1)))
        die("out of memory");
#ifdef MADV_HUGEPAGE
    (void)madvise(memory, size, MADV_HUGEPAGE); /* Only advice: small pages work too. */
#endif
    return memory;
}

void *grow_array(void *items, size_t *capacity, size_t needed, size_t size) {
    *capacity = MAX(needed, *capacity + *capacity / 2 + 4);
    return reallocate(items, *capacity, size);
}

char *arena_bytes(Arena *arena, size_t length) {
    if (!arena->block || arena->used > arena->block->size || length > arena->block->size - arena->used) {
        const size_t usual = arena->block ? MIN(arena->block->size * 2, (size_t)LARGEST_BLOCK_SIZE) : FIRST_BLOCK_SIZE;
        const size_t size = checked_size(MAX(length, usual), 1);
        ArenaBlock *block = reallocate(NULL, 1, sizeof *block + size);
        block->older = arena->block;
        block->size = size;
        *arena = (Arena){block, 0};
    }
    char *bytes = arena->block->bytes + arena->used;
    arena->used += length;
    return bytes;
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    const size_t length = checked_size(count, size);
    arena->used = (arena->used + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    return memset(arena_bytes(arena, length), 0, length);
}

static void free_blocks(ArenaBlock *block) {
    while (block) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
}

void arena_clear(Arena *arena) {
    if (arena->block) {
        free_blocks(arena->block->older);
        arena->block->older = NULL;
    }
    arena->used = 0;
}

void arena_free(Arena *arena) {
    free_blocks(arena->block);
    *arena = (Arena){0};
}
