#include "common/base/tally.h"

#include "common/base/json_writer.h"

void tally_add(Tally *tally, Str name, int64_t amount) {
    if (!name.length || amount <= 0)
        return;
    /* Most tallies hold one name, which is added many times. */
    const bool is_first = tally->entries.count && str_equal(tally->entries.items[0].name, name);
    const uint32_t id = is_first ? 0 : strset_add(&tally->names, name);
    if (id == tally->entries.count)
        VECTOR_PUSH(tally->entries, (TallyEntry){strset_at(&tally->names, id), 0});
    tally->entries.items[id].amount += amount;
    tally->total += amount;
}

void tally_add_json(Tally *tally, const Json *array, double weight) {
    JSON_EACH(item, array)
        tally_add(tally, json_get_str(item, "name"),
                  (int64_t)((double)bounded_amount(json_get_int(item, "points")) * weight));
}

int64_t tally_amount(const Tally *tally, Str name) {
    const uint32_t id = strset_find(&tally->names, name);
    return id == NO_ID ? 0 : tally->entries.items[id].amount;
}

static int largest_first(const void *a, const void *b) {
    const TallyEntry *left = a, *right = b;
    return left->amount != right->amount ? COMPARE(right->amount, left->amount) : str_compare(left->name, right->name);
}

void tally_rank(Tally *tally) { VECTOR_SORT(tally->entries, largest_first); }

void tally_write(Buf *out, const char *key, Tally *tally, size_t most) {
    tally_rank(tally);
    const size_t mark = json_open_array(out, key);
    for (size_t i = 0; i < MIN(most, tally->entries.count); i++) {
        json_open_object(out, NULL);
        json_write_str(out, "name", tally->entries.items[i].name);
        json_write_int(out, "points", tally->entries.items[i].amount);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

void tally_clear(Tally *tally) {
    strset_clear(&tally->names);
    tally->entries.count = 0;
    tally->total = 0;
}

void tally_free(Tally *tally) {
    strset_free(&tally->names);
    VECTOR_FREE(tally->entries);
    tally->total = 0;
}
