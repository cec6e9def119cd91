#include "search/suggest.h"

#include "common/vocab/skills.h"

enum { LONGEST_COMPARED = 64, GREATEST_DISTANCE = 3, SHORTEST_START = 4 };

Suggester suggester_for(Str typed) {
    Suggester suggester = {0};
    buf_add_skill_key(&suggester.wanted, typed);
    return suggester;
}

/* Insertions, deletions, replacements and swaps of neighbours. Both texts are within LONGEST_COMPARED. */
static size_t edit_distance(Str a, Str b) {
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b.length; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (a.data[i - 1] != b.data[j - 1]));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a.length % 3][b.length];
}

/* NOT_FOUND if it is too far. A name that was only begun counts as far, but near enough. */
static size_t distance_between(Str wanted, Str key) {
    const size_t allowed = MIN((size_t)GREATEST_DISTANCE, 1 + wanted.length / 5);
    const size_t longer = MAX(wanted.length, key.length), shorter = MIN(wanted.length, key.length);
    const size_t distance =
        longer <= LONGEST_COMPARED && longer - shorter <= allowed ? edit_distance(wanted, key) : NOT_FOUND;
    if (distance <= allowed)
        return distance;
    return wanted.length >= SHORTEST_START && str_starts(key, wanted) ? allowed : NOT_FOUND;
}

static int compare_suggestions(const void *first, const void *second) {
    const Suggestion *a = first, *b = second;
    return a->distance != b->distance ? COMPARE(a->distance, b->distance)
                                      : str_compare(buf_str(&a->name), buf_str(&b->name));
}

static void offer(Suggester *suggester, Str spelling, Str name, size_t handicap) {
    buf_clear(&suggester->key);
    buf_add_skill_key(&suggester->key, spelling);
    const size_t edits = distance_between(buf_str(&suggester->wanted), buf_str(&suggester->key));
    if (edits == NOT_FOUND)
        return;
    const size_t distance = 2 * edits + handicap;
    size_t slot = 0;
    while (slot < suggester->count && !str_equal(buf_str(&suggester->best[slot].name), name))
        slot++;
    if (slot < suggester->count && suggester->best[slot].distance <= distance)
        return;
    suggester->best[slot].distance = distance;
    buf_set(&suggester->best[slot].name, name);
    const size_t count = MAX(suggester->count, slot + 1);
    qsort(suggester->best, count, sizeof *suggester->best, compare_suggestions);
    suggester->count = MIN(count, (size_t)SUGGESTION_LIMIT);
}

void suggester_offer(Suggester *suggester, Str spelling, Str name) { offer(suggester, spelling, name, 0); }

void suggester_offer_topic(Suggester *suggester, Str text) {
    offer(suggester, text, text, 1);
    /* A word such as "dynamic" is a topic only as part of a phrase. */
    for (Str rest = text, word; str_split(&rest, ' ', &word);) {
        buf_clear(&suggester->key);
        buf_add_skill_key(&suggester->key, word);
        if (str_equal(buf_str(&suggester->key), buf_str(&suggester->wanted)))
            offer(suggester, word, text, 1);
    }
}

void suggester_offer_vocabulary(Suggester *suggester) {
    for (uint32_t i = 0; i < skill_count(); i++) {
        const Skill *skill = skill_at(i);
        suggester_offer(suggester, skill->id, skill->id);
        suggester_offer(suggester, skill->name, skill->id);
        for (Str rest = skill->aliases, alias; str_split(&rest, ',', &alias);)
            suggester_offer(suggester, alias, skill->id);
    }
}

void buf_add_suggestions(Buf *out, const Suggester *suggester) {
    for (size_t i = 0; i < suggester->count; i++)
        buf_format(out, "%s'%.*s'%s",
                   !i                         ? "; did you mean "
                   : i + 1 < suggester->count ? ", "
                                              : " or ",
                   STR_ARG(buf_str(&suggester->best[i].name)), i + 1 == suggester->count ? "?" : "");
}

void suggester_free(Suggester *suggester) {
    buf_free(&suggester->wanted);
    buf_free(&suggester->key);
    for (size_t i = 0; i < COUNT_OF(suggester->best); i++)
        buf_free(&suggester->best[i].name);
}
