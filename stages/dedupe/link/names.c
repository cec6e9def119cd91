#include "dedupe/link/names.h"

#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "common/vocab/word_list.h"

static struct {
    StrSet placeholders, particles, joiners, relays;
    Buf text, spelled_out, left, right;
} known;

static void load(void) {
    if (strset_count(&known.placeholders))
        return;
    word_list_load(&known.placeholders, "name-words", "words", "placeholder");
    word_list_load(&known.placeholders, "name-words", "words", "filler");
    word_list_load(&known.particles, "name-words", "words", "particle");
    word_list_load(&known.joiners, "name-words", "words", "joiner");
    word_list_load(&known.relays, "name-words", "words", "relay");
}

static bool is_quoted(Str word) {
    return word.length > 2 && (is_one_of(word.data[0], "\"(") || (word.data[0] == '\'' && str_ends(word, STR("'"))) ||
                               str_starts(word, STR("“")));
}

/* "Dana" rather than "dana" or "DanaK7". Other scripts have no case, and write whole names without a space. */
static bool is_capitalised_word(Str word) {
    for (size_t i = 1; i < word.length; i++)
        if (is_ascii(word.data[i]) && !is_lower(word.data[i]))
            return false;
    return word.length && !is_lower(word.data[0]) && (uint8_t)word.data[0] < 0xE3;
}

static NameKind kind_of(Str name, Str words, size_t spaced_words) {
    if (!words.length || strset_has(&known.placeholders, words))
        return NAME_NONE;
    if (spaced_words == 1)
        return is_capitalised_word(name) || is_common_given_name(words) ? NAME_BARE : NAME_HANDLE;
    return str_after_last(words, ' ').length > 1 && str_find_byte(words, ' ') != NOT_FOUND ? NAME_FULL : NAME_BARE;
}

static NameKind fold_words(Buf *folded, Str name, bool *relayed) {
    const size_t start = folded->length;
    Str nickname = NO_STR;
    size_t spaced_words = 0;
    bool is_pair = str_contains(name, STR(", ")) || str_contains(name, STR(" & ")) || str_contains(name, STR(" + "));
    *relayed = false;
    if (str_find_byte(name, ' ') == NOT_FOUND)
        name = str_or(address_local(name), name);
    Str rest = name;
    for (Str word; !*relayed && str_split(&rest, ' ', &word);) {
        const bool is_inner = spaced_words && rest.length;
        is_pair |= is_inner && strset_has(&known.joiners, word);
        *relayed = is_inner && strset_has(&known.relays, word);
        if (is_inner && is_quoted(word))
            nickname = word;
        buf_clear(&known.text);
        text_add_words(&known.text, word);
        if (*relayed || nickname.data == word.data || !known.text.length)
            continue;
        if (spaced_words++)
            buf_add_byte(folded, ' ');
        buf_add(folded, buf_str(&known.text));
    }
    const NameKind kind = is_pair ? NAME_PAIR : kind_of(name, str_from(buf_str(folded), start), spaced_words);
    if (nickname.length) {
        buf_add_byte(folded, '\n');
        text_add_squashed(folded, nickname);
    }
    return kind;
}

/* Whether there was any such letter to spell out. */
static bool spell_out(Buf *out, Str name) {
    static const char *const SPELLINGS[][2] = {
        {"ä", "ae"}, {"Ä", "Ae"}, {"ö", "oe"}, {"Ö", "Oe"}, {"ü", "ue"},
        {"Ü", "Ue"}, {"ø", "oe"}, {"Ø", "Oe"}, {"å", "aa"}, {"Å", "Aa"},
    };
    bool has_any = false;
    buf_clear(out);
    while (name.length) {
        const Str before = name;
        text_next(&name);
        Str letter = str_head(before, before.length - name.length);
        for (size_t i = 0; !is_ascii(letter.data[0]) && i < COUNT_OF(SPELLINGS); i++) {
            if (str_is(letter, SPELLINGS[i][0])) {
                letter = str_of(SPELLINGS[i][1]);
                has_any = true;
            }
        }
        buf_add(out, letter);
    }
    return has_any;
}

NameKind fold_name(Buf *folded, Str name, bool *relayed) {
    load();
    const NameKind kind = fold_words(folded, name, relayed);
    if (spell_out(&known.spelled_out, name)) {
        buf_add_byte(folded, '\t');
        fold_words(folded, buf_str(&known.spelled_out), relayed);
    }
    return kind;
}

PersonName name_parts(Str all_forms) {
    load();
    const Str folded = str_before(all_forms, '\t');
    PersonName name = {.words = str_before(folded, '\n'), .spelled_out = str_from(all_forms, folded.length + 1)};
    name.nickname = str_from(folded, name.words.length + 1);
    name.given = str_before(name.words, ' ');
    name.surname = str_after_last(name.words, ' ');
    const Str second = str_before(str_from(name.words, name.given.length + 1), ' ');
    if (second.length && second.data != name.surname.data && !strset_has(&known.particles, second))
        name.middle = second;
    return name;
}

static bool same_key(Str a, Str b) {
    if (str_equal(a, b))
        return true;
    if (!a.length || !b.length || a.data[0] != b.data[0])
        return false;
    known.left.length = known.right.length = 0;
    text_add_squashed(&known.left, a);
    text_add_squashed(&known.right, b);
    return str_equal(buf_str(&known.left), buf_str(&known.right));
}

static bool has_item(Str list, char separator, Str wanted) {
    for (Str item; str_split(&list, separator, &item);)
        if (same_key(item, wanted))
            return true;
    return false;
}

static bool is_short_for(Str a, Str b) {
    return a.length && ((a.length == 1 && str_starts(b, a)) || same_key(a, b) || has_item(formal_names_of(a), ',', b));
}

static bool givens_agree(Str a, Str b) { return is_short_for(a, b) || is_short_for(b, a); }

static bool words_within(Str some, Str all) {
    for (Str word; str_split(&some, ' ', &word);)
        if (!has_item(all, ' ', word))
            return false;
    return true;
}

/* A name in another script neither confirms nor contradicts a Latin one. */
static bool in_different_scripts(const PersonName *a, const PersonName *b) {
    return is_ascii(a->words.data[0]) != is_ascii(b->words.data[0]);
}

static bool forms_agree(const PersonName *a, const PersonName *b) {
    if (same_key(a->words, b->words) || in_different_scripts(a, b) || words_within(a->words, b->words) ||
        words_within(b->words, a->words))
        return true;
    if (!same_key(a->surname, b->surname))
        return false;
    if (a->middle.length && b->middle.length && !givens_agree(a->middle, b->middle))
        return false;
    return givens_agree(a->given, b->given) || givens_agree(a->nickname, b->given) ||
           givens_agree(a->given, b->nickname);
}

static bool forms_related(const PersonName *a, const PersonName *b) {
    Str rest = a->words;
    for (Str word; str_split(&rest, ' ', &word);)
        if (word.length > 2 && has_item(b->words, ' ', word))
            return true;
    return forms_agree(a, b);
}

static bool in_either_form(bool (*test)(const PersonName *, const PersonName *), const PersonName *a,
                           const PersonName *b) {
    if (test(a, b))
        return true;
    if (!a->spelled_out.length && !b->spelled_out.length)
        return false;
    const PersonName left = a->spelled_out.length ? name_parts(a->spelled_out) : *a;
    const PersonName right = b->spelled_out.length ? name_parts(b->spelled_out) : *b;
    return test(&left, &right);
}

bool names_agree(const PersonName *a, const PersonName *b) { return in_either_form(forms_agree, a, b); }

bool names_related(const PersonName *a, const PersonName *b) { return in_either_form(forms_related, a, b); }
