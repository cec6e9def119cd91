#include "enrich/names.h"

#include "common/base/text.h"

static Str converted(Arena *arena, Str text, void (*add)(Buf *, Str)) {
    if (!text.length)
        return NO_STR;
    Buf buf = {0};
    add(&buf, text);
    const Str copy = str_copy(arena, buf_str(&buf));
    buf_free(&buf);
    return copy;
}

Str cleaned(Arena *arena, Str text) { return converted(arena, text, text_add_clean); }

Str words_of(Arena *arena, Str text) { return converted(arena, text, text_add_words); }

static void add_joined_words(Buf *out, Str words) {
    for (Str word; str_split(&words, ' ', &word);)
        if (!str_is(word, "the") && !str_is(word, "and"))
            buf_add(out, word);
}

Str name_key(Arena *arena, Str text) { return converted(arena, words_of(arena, text), add_joined_words); }

void name_map_set(NameMap *map, Str key, Str value) {
    if (!key.length)
        return;
    const uint32_t id = strset_add(&map->keys, key);
    VECTOR_COVER(map->values, id);
    map->values.items[id] = value;
}

Str name_map_get(const NameMap *map, Str key) {
    const uint32_t id = strset_find(&map->keys, key);
    return id == NO_ID ? NO_STR : map->values.items[id];
}

void name_map_set_list(NameMap *map, Str list, Str value) {
    Arena arena = {0};
    for (Str item; str_split(&list, ',', &item);)
        name_map_set(map, name_key(&arena, item), value);
    arena_free(&arena);
}
