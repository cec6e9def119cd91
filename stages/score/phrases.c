#include "score/phrases.h"

#include "common/present/wording.h"
#include "common/vocab/word_list.h"

static const struct {
    const char *one, *many;
} NOUNS[ROLE_COUNT] = {
    [ROLE_AUTHOR] = {"commit", "commits"},
    [ROLE_COAUTHOR] = {"co-authored commit", "co-authored commits"},
    [ROLE_PULL] = {"pull request", "pull requests"},
    [ROLE_MERGE] = {"merge", "merges"},
    [ROLE_REVIEW] = {"review", "reviews"},
    [ROLE_PUSH] = {"push", "pushes"},
    [ROLE_ISSUE] = {"issue", "issues"},
    [ROLE_COMMENT] = {"comment", "comments"},
    [ROLE_ANSWER] = {"answer", "answers"},
    [ROLE_QUESTION] = {"question", "questions"},
};

bool is_everyday(const Skill *skill) {
    static StrSet everyday;
    if (!strset_count(&everyday))
        word_list_load(&everyday, "summary-words", "words", "everyday");
    return strset_has(&everyday, skill->id);
}

static void add_separator(Buf *out, size_t place, size_t count) {
    if (place)
        buf_add(out, place + 1 < count ? STR(", ") : STR(" and "));
}

void short_list_add(ShortList *list, Str item) {
    if (item.length && list->count < ITEMS_A_LIST)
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

void add_counts(Buf *out, const MonthRow *total) {
    size_t kinds = 0, written = 0;
    for (Role role = 0; role < ROLE_COUNT; role++)
        kinds += total->counts[role] > 0;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (total->counts[role] <= 0)
            continue;
        add_separator(out, written++, kinds);
        buf_add_grouped(out, total->counts[role]);
        buf_add_byte(out, ' ');
        buf_add(out, str_of(total->counts[role] == 1 ? NOUNS[role].one : NOUNS[role].many));
    }
}

void add_span(Buf *out, const MonthRow *total, uint64_t seed) {
    if (!total->first)
        return;
    const bool one_month = month_of_day(total->first) == month_of_day(total->last);
    buf_add(out, one_month ? STR(" in ") : ONE_OF(seed, " from ", " between "));
    buf_add_month_name(out, total->first);
    if (one_month)
        return;
    buf_add(out, ONE_OF(seed, " to ", " and "));
    buf_add_month_name(out, total->last);
}
