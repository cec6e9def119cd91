/* The pieces of English that both kinds of summary use. A ShortList borrows its items. */
#ifndef SKILLMILL_SCORE_PHRASES_H
#define SKILLMILL_SCORE_PHRASES_H

#include "common/record/months.h"

enum { ITEMS_PER_LIST = 3, LONGEST_LIST = 5 };

typedef struct {
    size_t most; /* a setting, up to LONGEST_LIST */
    Str items[LONGEST_LIST];
    size_t count;
} ShortList;

/* Does nothing if the item is empty or the list is full. */
void short_list_add(ShortList *list, Str item);
/* `opening`, then "a, b and c"; nothing for an empty list. */
void add_list(Buf *out, Str opening, const ShortList *list);
/* The same, and a full stop. */
void add_list_sentence(Buf *out, Str opening, const ShortList *list);
/* "added a, fixed b, and added c". A verb that all of them share is said once. */
void add_deeds(Buf *out, const ShortList *deeds);
/* "3 commits, 1 review and 2 pushes" */
void add_counts(Buf *out, const MonthRow *total);
/* " from Jan 2020 to Nov 2021", or nothing for undated work. */
void add_span(Buf *out, const MonthRow *total);

#endif
