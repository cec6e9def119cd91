/* Checked allocation, growable arrays and arenas. Running out of memory ends the program with a message,
 * so no caller sees NULL. The caller frees what it allocates; an arena owns all that was taken from it. */
#ifndef SKILLMILL_MEMORY_H
#define SKILLMILL_MEMORY_H

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* The three-way comparison that qsort wants. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

__attribute__((returns_nonnull)) void *allocate_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t size);
/* For megabytes that are filled from the start: it asks for large pages, which spare most page faults. */
__attribute__((returns_nonnull)) void *allocate_large(size_t size);
/* Returns `items` with room for at least `needed`, and updates `capacity`. */
__attribute__((returns_nonnull)) void *grow_array(void *items, size_t *capacity, size_t needed, size_t size);

/* A growable array. Zero-initialise it; pointers into it last until the next push. */
#define VECTOR(Type)                                                                                                   \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }
#define VECTOR_RESERVE(vector, needed)                                                                                 \
    ((needed) > (vector).capacity                                                                                      \
         ? (void)((vector).items = grow_array((vector).items, &(vector).capacity, (needed), sizeof *(vector).items))   \
         : (void)0)
#define VECTOR_PUSH(vector, ...)                                                                                       \
    do {                                                                                                               \
        VECTOR_RESERVE(vector, (vector).count + 1);                                                                    \
        (vector).items[(vector).count] = (__VA_ARGS__);                                                                \
        (vector).count++;                                                                                              \
    } while (0)
/* Lengthens the vector with zeroed items until `index` is valid. */
#define VECTOR_COVER(vector, index)                                                                                    \
    do {                                                                                                               \
        const size_t wanted_ = (size_t)(index) + 1;                                                                    \
        if (wanted_ > (vector).count) {                                                                                \
            VECTOR_RESERVE(vector, wanted_);                                                                           \
            memset((vector).items + (vector).count, 0, (wanted_ - (vector).count) * sizeof *(vector).items);           \
            (vector).count = wanted_;                                                                                  \
        }                                                                                                              \
    } while (0)
#define VECTOR_SORT(vector, compare)                                                                                   \
    ((vector).count > 1 ? qsort((vector).items, (vector).count, sizeof *(vector).items, compare) : (void)0)
#define VECTOR_FREE(vector) (free((vector).items), (vector).items = NULL, (vector).count = (vector).capacity = 0)
/* Declares `item` as a pointer to each element in turn. */
#define VECTOR_EACH(item, vector)                                                                                      \
    for (__typeof__(*(vector).items) *(item) = (vector).items; (item) && (item) < (vector).items + (vector).count;     \
         (item)++)

typedef struct ArenaBlock ArenaBlock;
/* Zero-initialise it. What it hands out never moves. */
typedef struct {
    ArenaBlock *block;
    size_t used;
} Arena;

/* Zeroed and aligned for any type. */
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) char *arena_bytes(Arena *arena, size_t length);
/* Forgets the contents and keeps the newest block for reuse. */
void arena_clear(Arena *arena);
void arena_free(Arena *arena);

#endif
