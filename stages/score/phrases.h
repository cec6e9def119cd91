/* The pieces of English that both kinds of summary use. A ShortList borrows its items. */
#ifndef SKILLMILL_SCORE_PHRASES_H
#define SKILLMILL_SCORE_PHRASES_H

#include "common/record/months.h"
#include "common/vocab/skills.h"

enum { ITEMS_PER_LIST = 3 };

typedef struct {
    Str items[ITEMS_PER_LIST];
    size_t count;
} ShortList;

/* One of several wordings, always the same for a seed. */
#define ONE_OF(seed, ...)                                                                                              \
    str_of(((const char *const[]){__VA_ARGS__})[(seed) % COUNT_OF(((const char *const[]){__VA_ARGS__}))])

/* Whether the skill comes with nearly all programming, and so says little of anyone. */
bool is_everyday(const Skill *skill);
/* Does nothing if the item is empty or the list is full. */
void short_list_add(ShortList *list, Str item);
/* `opening`, then "a, b and c"; nothing for an empty list. */
void add_list(Buf *out, Str opening, const ShortList *list);
/* The same, and a full stop. */
void add_list_sentence(Buf *out, Str opening, const ShortList *list);
/* "3 commits, 1 review and 2 pushes" */
void add_counts(Buf *out, const MonthRow *total);
/* " from Jan 2020 to Nov 2021", or nothing for undated work. */
void add_span(Buf *out, const MonthRow *total, uint64_t seed);

#endif
