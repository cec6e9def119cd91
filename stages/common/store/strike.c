#include "common/store/strike.h"

#include "common/base/text.h"

#include <utf8proc.h>

enum { LONGEST_GAP_IN_NAME = 4, LONGEST_LOGIN = 39 };

static const char *const BEFORE_LOGIN[] = {" @", "(@", " from ", "//github.com/"};

/* The length of the letter, digit or accent at `at`, or 0. */
static size_t letter_length(Str text, size_t at) {
    if (is_ascii(text.data[at]))
        return is_alphanumeric(text.data[at]);
    Str rest = str_from(text, at);
    const utf8proc_category_t category = utf8proc_category(text_next(&rest));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO ? text.length - at - rest.length : 0;
}

static Span word_after(Str text, size_t at) {
    while (at < text.length && !letter_length(text, at))
        at += MAX(1, is_ascii(text.data[at]) ? 1 : utf8_length(str_from(text, at)));
    Span word = {at, at};
    for (size_t length; word.end < text.length && (length = letter_length(text, word.end));)
        word.end += length;
    return word;
}

static Str spanned(Str text, Span span) { return str_from(str_head(text, span.end), span.start); }

static void add_folded_word(Buf *words, Str word) {
    (json_plain_length(word) == word.length ? buf_add_lower : text_add_words)(words, word);
}

static void find_name_at(Striker *striker, Str text, Span first) {
    buf_clear(&striker->words);
    add_folded_word(&striker->words, spanned(text, first));
    Span word = first;
    for (unsigned lengths = marked_name_lengths(striker->forgotten, buf_str(&striker->words)); lengths; lengths >>= 1) {
        if (lengths & 1 && mark_has(striker->forgotten, MARK_NAME, buf_str(&striker->words), NO_STR))
            VECTOR_PUSH(striker->spans, (Span){first.start, word.end});
        const Span next = word_after(text, word.end);
        if (next.start == next.end || next.start - word.end > LONGEST_GAP_IN_NAME)
            return;
        word = next;
        buf_add_byte(&striker->words, ' ');
        add_folded_word(&striker->words, spanned(text, word));
    }
}

static void find_login_at(Striker *striker, Str text, Span word) {
    const Str before = str_head(text, word.start);
    bool may_be_login = striker->any_word_login || str_is(before, "@");
    for (size_t i = 0; i < COUNT_OF(BEFORE_LOGIN); i++)
        may_be_login |= str_ends(before, str_of(BEFORE_LOGIN[i]));
    if (!may_be_login)
        return;
    while (word.end < text.length && word.end - word.start < LONGEST_LOGIN &&
           (is_alphanumeric(text.data[word.end]) || is_one_of(text.data[word.end], "-_")))
        word.end++;
    if (mark_has(striker->forgotten, MARK_LOGIN, spanned(text, word), NO_STR))
        VECTOR_PUSH(striker->spans, word);
}

static void find_plain_addresses(Striker *striker, Str text) {
    for (size_t at = 0, found; (found = str_find_byte(str_from(text, at), '@')) != NOT_FOUND;) {
        Span span = {at + found, at + found + 1};
        at = span.end;
        while (span.start && (is_alphanumeric(text.data[span.start - 1]) || !is_ascii(text.data[span.start - 1]) ||
                              is_one_of(text.data[span.start - 1], "._%+-")))
            span.start--;
        while (span.end < text.length && (is_alphanumeric(text.data[span.end]) || is_one_of(text.data[span.end], ".-")))
            span.end++;
        arena_clear(&striker->forgotten->arena);
        /* A full stop or a file's extension may follow. */
        for (int tries = 0; tries < 3 && span.end > at && span.start + 1 < at; tries++) {
            if (is_forgotten_address(striker->forgotten, spanned(text, span))) {
                VECTOR_PUSH(striker->spans, span);
                break;
            }
            while (span.end > at && text.data[--span.end] != '.') {
            }
        }
    }
}

static int by_start(const void *a, const void *b) {
    return COMPARE(((const Span *)a)->start, ((const Span *)b)->start);
}

Str strike(Striker *striker, Str text) {
    striker->spans.count = 0;
    find_plain_addresses(striker, text);
    for (Span word = word_after(text, 0); word.start < word.end; word = word_after(text, word.end)) {
        if (!striker->spares_names)
            find_name_at(striker, text, word);
        find_login_at(striker, text, word);
    }
    if (!striker->spans.count)
        return text;
    VECTOR_SORT(striker->spans, by_start);
    buf_clear(&striker->out);
    size_t done = 0;
    VECTOR_EACH(span, striker->spans) {
        if (span->start >= done) {
            buf_add(&striker->out, spanned(text, (Span){done, span->start}));
            buf_add(&striker->out, STR(STRUCK));
        }
        done = MAX(done, span->end);
    }
    buf_add(&striker->out, str_from(text, done));
    return buf_str(&striker->out);
}

void striker_free(Striker *striker) {
    VECTOR_FREE(striker->spans);
    buf_free(&striker->words);
    buf_free(&striker->out);
}
