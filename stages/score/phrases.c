#include "score/phrases.h"

#include "common/present/wording.h"

static void add_separator(Buf *out, size_t place, size_t count) {
    if (place)
        buf_add(out, place + 1 < count ? STR(", ") : STR(" and "));
}

void short_list_add(ShortList *list, Str item) {
    if (item.length && list->count < MIN(list->most, (size_t)LONGEST_LIST))
        list->items[list->count++] = item;
}

void add_list(Buf *out, Str opening, const ShortList *list) {
    if (list->count)
        buf_add(out, opening);
    for (size_t i = 0; i < list->count; i++) {
        add_separator(out, i, list->count);
        buf_add(out, list->items[i]);
    }
}

void add_list_sentence(Buf *out, Str opening, const ShortList *list) {
    add_list(out, opening, list);
    if (list->count)
        buf_add_byte(out, '.');
}

void add_deeds(Buf *out, const ShortList *deeds) {
    bool needs_semicolons = false;
    for (size_t i = 0; i < deeds->count; i++)
        needs_semicolons |= deeds->count > 2 && str_contains(deeds->items[i], STR(" and "));
    for (size_t i = 0; i < deeds->count; i++) {
        const Str verb = str_before(deeds->items[i], ' ');
        bool shares_verb = i > 0;
        for (size_t other = 0; other < deeds->count; other++)
            shares_verb &= str_equal(verb, str_before(deeds->items[other], ' '));
        if (i)
            buf_format(out, "%s %s", needs_semicolons ? ";" : ",", i + 1 == deeds->count ? "and " : "");
        buf_add(out, str_from(deeds->items[i], shares_verb ? verb.length + 1 : 0));
    }
}

void add_counts(Buf *out, const MonthRow *total) {
    size_t kinds = 0, written = 0;
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++)
        kinds += total->counts[kind] > 0;
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++) {
        if (total->counts[kind] <= 0)
            continue;
        add_separator(out, written++, kinds);
        buf_add_grouped(out, total->counts[kind]);
        buf_add_byte(out, ' ');
        const Noun noun = ACTIVITY_KINDS[kind].noun;
        buf_add(out, str_of(total->counts[kind] == 1 ? noun.one : noun.many));
    }
}

void add_span(Buf *out, const MonthRow *total) {
    if (!total->first)
        return;
    const bool one_month = month_of_day(total->first) == month_of_day(total->last);
    buf_add(out, one_month ? STR(" in ") : STR(" from "));
    buf_add_month_name(out, total->first);
    if (one_month)
        return;
    buf_add(out, STR(" to "));
    buf_add_month_name(out, total->last);
}
