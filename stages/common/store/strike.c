#include "common/store/strike.h"

#include "common/base/text.h"

#include <utf8proc.h>

enum { LONGEST_GAP_IN_NAME = 4, LONGEST_LOGIN = 39 };

/* Where a word is a login. Even one that has another meaning is, if the place is sure and the right byte follows. */
static const struct {
    const char *before;
    bool is_sure;
    char after;
} LOGIN_PLACES[] = {{" @", true},
                    {"(@", true},
                    {"//github.com/", true},
                    {" github.com:", true, '/'},
                    {" from ", false},
                    {"tracking branch '", true, '/'}};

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

static bool is_login_byte(char c) { return is_alphanumeric(c) || c == '-' || c == '_'; }

/* As "ada" is in "ada-two", if that is someone else's. */
static bool is_inside_others_handle(Striker *striker, Str text, Span handle) {
    Span whole = handle;
    while (whole.start && handle.start - whole.start < LONGEST_LOGIN && is_login_byte(text.data[whole.start - 1]))
        whole.start--;
    while (whole.end < text.length && whole.end - handle.end < LONGEST_LOGIN && is_login_byte(text.data[whole.end]))
        whole.end++;
    const bool is_longer = whole.start < handle.start || whole.end > handle.end;
    Forgotten *published = is_longer ? published_marks(striker->forgotten) : NULL;
    if (!published)
        return false;
    Buf words = {0};
    text_add_words(&words, spanned(text, whole));
    const bool found = mark_has(published, MARK_HANDLE, buf_str(&words), NO_STR);
    buf_free(&words);
    return found;
}

static void find_name_or_handle_at(Striker *striker, Str text, Span first) {
    Forgotten *forgotten = striker->forgotten;
    buf_clear(&striker->words);
    add_folded_word(&striker->words, spanned(text, first));
    Span word = first;
    bool may_be_handle = !striker->spares_handles;
    for (unsigned lengths = marked_name_lengths(forgotten, buf_str(&striker->words)); lengths; lengths >>= 1) {
        const Str words = buf_str(&striker->words);
        const Span span = {first.start, word.end};
        if (lengths & 1) {
            const bool is_name = !striker->spares_names && is_struck(forgotten, MARK_NAME, words);
            const bool is_handle = may_be_handle && is_struck(forgotten, MARK_HANDLE, words);
            if (is_name || (is_handle && !is_inside_others_handle(striker, text, span)))
                VECTOR_PUSH(striker->spans, span);
        }
        const Span next = word_after(text, word.end);
        if (next.start == next.end || next.start - word.end > LONGEST_GAP_IN_NAME)
            return;
        may_be_handle &= next.start - word.end == 1 && is_one_of(text.data[word.end], "-_.");
        word = next;
        buf_add_byte(&striker->words, ' ');
        add_folded_word(&striker->words, spanned(text, word));
    }
}

/* "@cache/core", "@cache(8)" and "@cache.clear" are code. */
static bool is_code_after_sign(Str before, Str after) {
    if (!str_ends(before, STR("@")) || after.length < 2)
        return false;
    return is_one_of(after.data[0], "/(.") && is_alphanumeric(after.data[1]);
}

static bool is_fork_owner(Str before, Str after) {
    const bool is_merge = str_starts(before, STR("Merge pull request #")) && str_ends(before, STR(" from "));
    return is_merge && (!after.length || is_one_of(after.data[0], "/:"));
}

static void find_login_at(Striker *striker, Str text, Span word) {
    while (word.end < text.length && word.end - word.start < LONGEST_LOGIN && is_login_byte(text.data[word.end]))
        word.end++;
    const Str before = str_head(text, word.start), login = spanned(text, word), after = str_from(text, word.end);
    bool is_sure = striker->any_word_login || str_is(before, "@") || is_fork_owner(before, after);
    bool is_possible = is_sure;
    for (size_t i = 0; i < COUNT_OF(LOGIN_PLACES); i++) {
        if (!str_ends(before, str_of(LOGIN_PLACES[i].before)))
            continue;
        const char wanted = LOGIN_PLACES[i].after;
        is_possible = true;
        is_sure |= LOGIN_PLACES[i].is_sure && (!wanted || (after.length && after.data[0] == wanted));
    }
    if (!is_possible)
        return;
    const bool is_plain = mark_has(striker->forgotten, MARK_PLAIN_LOGIN, login, NO_STR);
    if (is_plain ? is_sure && !is_code_after_sign(before, after)
                 : mark_has(striker->forgotten, MARK_LOGIN, login, NO_STR))
        VECTOR_PUSH(striker->spans, word);
}

static bool is_struck_address(Forgotten *forgotten, Str address) {
    arena_clear(&forgotten->arena);
    return is_forgotten_address(forgotten, address) ||
           is_struck(forgotten, MARK_ADDRESS, address_hash(forgotten, address));
}

static void find_disguised_addresses(Striker *striker, Str text) {
    find_addresses(&striker->finder, text);
    VECTOR_EACH(found, striker->finder.found)
        if (!str_equal(found->plain, spanned(text, found->span)) && is_struck_address(striker->forgotten, found->plain))
            VECTOR_PUSH(striker->spans, found->span);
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
        /* A full stop or a file's extension may follow. */
        for (int tries = 0; tries < 3 && span.end > at && span.start + 1 < at; tries++) {
            if (is_struck_address(striker->forgotten, spanned(text, span))) {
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
    find_disguised_addresses(striker, text);
    for (Span word = word_after(text, 0); word.start < word.end; word = word_after(text, word.end)) {
        if (word.start && str_starts(str_from(text, word.start - 1), STR(STRUCK)))
            continue;
        find_name_or_handle_at(striker, text, word);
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
    address_finder_free(&striker->finder);
    buf_free(&striker->words);
    buf_free(&striker->out);
}
