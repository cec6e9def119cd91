#include "normalize/phrases.h"

#include "common/vocab/common_names.h"
#include "common/vocab/english.h"

enum { LONGEST_SUBJECT_READ = 200, DIGITS_OF_A_TICKET = 3 };

static void end_run(PhraseCutter *cutter) {
    if (cutter->best_worth < WORD_BROAD)
        cutter->phrases.length = cutter->run_start;
    cutter->run_start = cutter->phrases.length;
    cutter->joiner = NO_STR;
    cutter->last_worth = cutter->best_worth = WORD_STOP;
}

static void add_to_run(PhraseCutter *cutter, Str word, WordWorth worth) {
    if (cutter->joiner.length && worth != WORD_TELLING)
        end_run(cutter);
    Buf *phrases = &cutter->phrases;
    if (phrases->length)
        buf_add_byte(phrases, phrases->length > cutter->run_start ? ' ' : ',');
    if (cutter->joiner.length)
        buf_format(phrases, "%.*s ", STR_ARG(cutter->joiner));
    buf_add(phrases, word);
    cutter->joiner = NO_STR;
    cutter->last_worth = worth;
    cutter->best_worth = MAX(cutter->best_worth, worth);
}

/* "ARROW-1234" and "gh#12", but not "SHA-256". */
static bool is_ticket(Str word) {
    const Str number = str_after_last(word, str_find_byte(word, '#') == NOT_FOUND ? '-' : '#');
    int64_t value;
    if (number.length == word.length || !str_to_int(number, &value))
        return false;
    const bool is_key_size = value >= 128 && value <= 512 && !(value & (value - 1));
    return (number.length >= DIGITS_OF_A_TICKET && !is_key_size) || str_find_byte(word, '#') != NOT_FOUND;
}

static bool is_edge_mark(char c) { return is_ascii(c) && !is_alphanumeric(c); }

/* "C++" and "C#" keep their signs. */
static Str without_marks(Str word) {
    while (word.length && is_edge_mark(word.data[0]))
        word = str_from(word, 1);
    while (word.length && is_edge_mark(word.data[word.length - 1]) && !is_one_of(word.data[word.length - 1], "+#"))
        word.length--;
    str_drop(&word, STR("'s"));
    return word;
}

static void take_word(PhraseCutter *cutter, Str word) {
    const bool is_hidden_file = str_starts(word, STR(".")) && word.length > 1 && is_lower(word.data[1]);
    word = without_marks(word);
    if (!word.length) {
        end_run(cutter);
        return;
    }
    for (Str extension; (extension = str_after_last(word, '.')).length < word.length &&
                        facts_of_spelling(extension, &cutter->key).is_extension;)
        word.length -= extension.length + 1;
    WordFacts facts = facts_of_spelling(word, &cutter->key);
    size_t pieces;
    if (facts.worth == WORD_TELLING)
        facts.worth = worth_of_compound(word, &cutter->key, &pieces);
    const bool is_verb = facts.is_opening && cutter->starts_clause;
    cutter->in_credit = facts.is_credit || (cutter->in_credit && (facts.is_joiner || !is_lower(word.data[0])));
    cutter->starts_clause = false;
    if (facts.is_joiner && cutter->last_worth == WORD_TELLING && !cutter->joiner.length)
        cutter->joiner = word;
    else if (facts.worth == WORD_STOP || is_verb || cutter->in_credit || is_hidden_file || is_ticket(word))
        end_run(cutter);
    else
        add_to_run(cutter, word, facts.worth);
}

/* Links and mentions name nothing that was built. */
static bool is_skipped_whole(Str chunk) {
    return str_contains(chunk, STR("://")) || str_contains(chunk, STR("www.")) || str_contains(chunk, STR(".com")) ||
           str_find_byte(chunk, '@') != NOT_FOUND || str_contains(chunk, STR("[address]"));
}

static bool divides_words(Str chunk, size_t at) {
    const bool is_scope = chunk.data[at] == ':' &&
                          (str_starts(str_from(chunk, at), STR("::")) || str_ends(str_head(chunk, at), STR(":")));
    return is_one_of(chunk.data[at], ",;:/\\()[]{}<>=|&!?\"*`") && !is_scope;
}

/* A chunk is what stands between spaces. A word before a colon or in brackets is a label, and so no verb. */
static void take_chunk(PhraseCutter *cutter, Str chunk) {
    if (is_skipped_whole(chunk)) {
        end_run(cutter);
        return;
    }
    /* In "Update src/Shop.Api/Cart.cs" the folders are only an address. */
    const Str file_name = str_after_last(chunk, '/'), extension = str_after_last(file_name, '.');
    if (file_name.length < chunk.length && extension.length < file_name.length &&
        facts_of_spelling(extension, &cutter->key).is_extension) {
        end_run(cutter);
        chunk = file_name;
    }
    const bool is_label = str_ends(chunk, STR(":")) || str_ends(chunk, STR("]"));
    cutter->starts_clause &= !is_label;
    for (size_t start = 0, end = 0; start < chunk.length; start = end + 1) {
        for (end = start; end < chunk.length && !divides_words(chunk, end); end++)
            ;
        if (end > start)
            take_word(cutter, str_from(str_head(chunk, end), start));
        if (end < chunk.length && chunk.data[end] != '`')
            end_run(cutter);
    }
    if (is_label || str_is(chunk, "-") || str_ends(chunk, STR(".")) || str_ends(chunk, STR(";"))) {
        end_run(cutter);
        cutter->starts_clause = true;
    }
}

/* In "register promotion: fix a crash", "register" is no verb. */
static bool starts_with_label(Str subject) {
    const Str label = str_before(subject, ':');
    return str_starts(str_from(subject, label.length), STR(": ")) &&
           str_find_byte(label, ' ') == str_find_last(label, ' ');
}

static bool is_capitalised(Str word) {
    size_t lower = 1;
    while (lower < word.length && (is_lower(word.data[lower]) || !is_ascii(word.data[lower])))
        lower++;
    return word.length > 2 && is_upper(word.data[0]) && lower == word.length;
}

/* "Maria Okafor", but not "Max Pooling". */
static bool is_full_name(PhraseCutter *cutter, Str given, Str surname) {
    if (!is_capitalised(given) || !is_capitalised(surname))
        return false;
    buf_clear(&cutter->key);
    buf_add_lower(&cutter->key, given);
    if (!is_common_given_name(buf_str(&cutter->key)))
        return false;
    buf_clear(&cutter->key);
    buf_add_lower(&cutter->key, surname);
    return is_common_surname(buf_str(&cutter->key)) || !is_plain_english(buf_str(&cutter->key));
}

Str cut_into_phrases(PhraseCutter *cutter, Str subject) {
    buf_clear(&cutter->phrases);
    cutter->run_start = 0;
    cutter->starts_clause = !starts_with_label(subject);
    cutter->in_credit = false;
    /* A merge that was picked onto another branch keeps git's wording. */
    if (str_starts(subject, STR("Merge pull request ")) || str_starts(subject, STR("Merge branch ")) ||
        str_starts(subject, STR("Merge remote-tracking branch ")))
        return NO_STR;
    Str rest = redact_text(&cutter->redactor, subject);
    if (rest.length > LONGEST_SUBJECT_READ && str_find_last(str_head(rest, LONGEST_SUBJECT_READ), ' ') != NOT_FOUND)
        rest = str_head(rest, str_find_last(str_head(rest, LONGEST_SUBJECT_READ), ' '));
    for (Str chunk; str_split(&rest, ' ', &chunk);) {
        if (is_full_name(cutter, without_marks(chunk), without_marks(str_before(rest, ' ')))) {
            str_split(&rest, ' ', &chunk);
            end_run(cutter);
        } else {
            take_chunk(cutter, chunk);
        }
    }
    end_run(cutter);
    return buf_str(&cutter->phrases);
}

void phrase_cutter_free(PhraseCutter *cutter) {
    buf_free(&cutter->phrases);
    buf_free(&cutter->key);
    redactor_free(&cutter->redactor);
}
