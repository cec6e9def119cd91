#include "extract/git/object.h"

/* History is millions of short-lived objects of middling size, which malloc serves slowly. So sizes are rounded up to
 * a few classes, and some released objects of each wait for reuse. Not under ASan, which must see each as it is. */
#if defined(__SANITIZE_ADDRESS__)
#define UNDER_ASAN 1
#elif defined(__has_feature) /* Clang, which builds the fuzzers, says it this way. */
#define UNDER_ASAN __has_feature(address_sanitizer)
#else
#define UNDER_ASAN 0
#endif
static const size_t LARGEST_REUSED = UNDER_ASAN ? 0 : 128 << 10;
enum { SMALLEST = 64, CLASSES_PER_DOUBLING = 4, CLASS_COUNT = 18 * CLASSES_PER_DOUBLING, SPARES_PER_CLASS = 32 };

typedef struct {
    Object *items[SPARES_PER_CLASS];
    size_t count;
} Spares;

static Spares spares_by_class[CLASS_COUNT];

/* The spares that can hold `size` bytes, which is rounded up to what they hold. */
static Spares *spares_for(size_t *size) {
    const int step_bits = 61 - __builtin_clzll(MAX(*size, (size_t)SMALLEST));
    const size_t steps = MAX(*size, (size_t)SMALLEST) >> step_bits;
    *size = (steps + 1) << step_bits;
    return &spares_by_class[(size_t)step_bits * CLASSES_PER_DOUBLING + steps % CLASSES_PER_DOUBLING];
}

const char *const OBJECT_TYPE_NAMES[TYPE_COUNT] = {"object", "commit", "tree", "blob", "tag"};

bool object_header_parse(Str header, ObjectType *type, size_t *size) {
    Str name = NO_STR;
    int64_t number = 0;
    if (!str_split(&header, ' ', &name) || !str_to_int(header, &number) || number < 0)
        return false;
    *size = (size_t)number;
    for (*type = TYPE_COMMIT; *type < TYPE_COUNT; (*type)++)
        if (str_is(name, OBJECT_TYPE_NAMES[*type]))
            return true;
    return false;
}

Object *object_new(size_t size, ObjectType type) {
    size_t room = size;
    Spares *spares = size < LARGEST_REUSED ? spares_for(&room) : NULL;
    Object *object = spares && spares->count ? spares->items[--spares->count]
                                             : reallocate(NULL, 1, sizeof *object + room + OBJECT_PADDING);
    *object = (Object){.references = 1, .size = size, .type = type};
    return object;
}

void object_release(Object *object) {
    if (!object || --object->references)
        return;
    size_t room = object->size;
    Spares *spares = room < LARGEST_REUSED ? spares_for(&room) : NULL;
    if (spares && spares->count < SPARES_PER_CLASS)
        spares->items[spares->count++] = object;
    else
        free(object);
}
