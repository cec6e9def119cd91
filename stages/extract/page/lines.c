#include "extract/page/lines.h"

#include "common/base/text.h"

typedef enum { WHOLE_LINE, WITH_COUNT, ANYWHERE } Placing;

static const struct {
    const char *text;
    LineKind kind;
    Placing placing;
} MARKS[] = {
    {"Summary", PAGE_SUMMARY, WHOLE_LINE},
    {"Stackoverflow", PAGE_STACK_OVERFLOW, WHOLE_LINE},
    {"Stack Overflow", PAGE_STACK_OVERFLOW, WHOLE_LINE},
    {"Github Skills", PAGE_SKILLS, WITH_COUNT},
    {"Programming languages", PAGE_LANGUAGES, WITH_COUNT},
    {"Github contributions", PAGE_CONTRIBUTIONS, WITH_COUNT},
    {"Role in this project:", PAGE_ROLE, ANYWHERE},
    {"Contributions:", PAGE_COUNTS, ANYWHERE},
    {"Contributions summary:", PAGE_WORK_SUMMARY, ANYWHERE},
    {"Find and Hire Top Developers", PAGE_FOOTER, ANYWHERE},
    {"to search for software developers.", PAGE_FOOTER, ANYWHERE},
};

enum { LONGEST_AMOUNT = 12 };

static size_t digits_at(Str text, size_t at) {
    size_t count = 0;
    while (at + count < text.length && is_digit(text.data[at + count]))
        count++;
    return count;
}

/* "77kreached" has a unit, and "3merges" has none. */
static int64_t unit_at(Str text) {
    const bool starts_word = str_starts(text, STR("merge")) || str_starts(text, STR("month"));
    return !text.length || starts_word     ? 1
           : to_lower(text.data[0]) == 'k' ? 1000
           : to_lower(text.data[0]) == 'm' ? 1000000
                                           : 1;
}

bool take_amount(Str *text, int64_t *amount) {
    size_t end = digits_at(*text, 0), decimals = 0;
    if (!end)
        return false;
    while (end < text->length && is_one_of(text->data[end], ",.' ") && digits_at(*text, end + 1) == 3)
        end += 4;
    if (end < text->length && is_one_of(text->data[end], ",."))
        decimals = digits_at(*text, end + 1);
    end += decimals ? decimals + 1 : 0;
    if (end > LONGEST_AMOUNT)
        return false;
    const int64_t unit = unit_at(str_from(*text, end));
    *amount = 0;
    for (size_t i = 0; i < end; i++)
        if (is_digit(text->data[i]))
            *amount = *amount * 10 + (text->data[i] - '0');
    *amount *= unit;
    while (decimals--)
        *amount /= 10;
    *text = str_from(*text, end + (unit > 1));
    str_skip(text, STR("+"));
    *text = str_trim(*text);
    return true;
}

static bool take_bracketed_count(Str *text, Count *count) {
    Str rest = str_trim(*text);
    int64_t amount = 0;
    if (!str_skip(&rest, STR("(")) || !take_amount(&rest, &amount) || !str_skip(&rest, STR(")")))
        return false;
    *count = count_of(amount);
    *text = rest;
    return true;
}

/* Takes a heading or a label off the front. Inside a line only its exact spelling counts, as prose may hold the words.
 */
static bool take_mark(Str *text, bool starts_line, PageLine *line) {
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (to_lower(text->data[0]) != to_lower(MARKS[i].text[0]))
            continue;
        const Str mark = str_of(MARKS[i].text), head = str_head(*text, mark.length);
        Str rest = str_from(*text, mark.length);
        if (!(starts_line ? str_equal_any_case(head, mark) : str_equal(head, mark)))
            continue;
        if (MARKS[i].placing == ANYWHERE || (starts_line && !rest.length) ||
            (MARKS[i].placing == WITH_COUNT && take_bracketed_count(&rest, &line->count))) {
            line->kind = MARKS[i].kind;
            line->text = head;
            *text = str_trim(rest);
            return true;
        }
    }
    return false;
}

static void add_text(PageLines *lines, Str text, int64_t number) {
    text = str_trim(text);
    if (lines->count) { /* In HTML a heading's count may be an element, and so a line, of its own. */
        PageLine *last = &lines->items[lines->count - 1];
        if (last->kind != PAGE_TEXT && !last->count.is_known)
            take_bracketed_count(&text, &last->count);
    }
    if (text.length)
        VECTOR_PUSH(*lines, (PageLine){.text = text, .number = number});
}

static void split_line(PageLines *lines, Str text, int64_t number) {
    for (size_t at = 0; at < text.length;) {
        PageLine mark = {.number = number};
        Str rest = str_from(text, at);
        if (!take_mark(&rest, !at, &mark)) {
            at++;
            continue;
        }
        add_text(lines, str_head(text, at), number);
        VECTOR_PUSH(*lines, mark);
        text = rest;
        at = 0;
    }
    add_text(lines, text, number);
}

void split_page(PageLines *lines, Arena *arena, Str text) {
    Buf clean = {0};
    const char line_end = str_find_byte(str_trim(text), '\n') == NOT_FOUND ? '\r' : '\n';
    int64_t number = 0;
    for (Str line; str_split(&text, line_end, &line);) {
        buf_clear(&clean);
        text_add_clean(&clean, line);
        split_line(lines, str_copy(arena, buf_str(&clean)), ++number);
    }
    buf_free(&clean);
}
