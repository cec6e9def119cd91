#include "common/vocab/author_lines.h"

#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "common/vocab/common_names.h"
#include "common/vocab/word_list.h"

enum { LONGEST_LINE = 2000, SHORTEST_SPELLED_NAME = 3 };

static struct {
    StrSet joiners, particles, affiliations, titles;
    Buf words, local, guess;
} known;

/* What divides the names. Only a joiner is sure to stand between two people. */
typedef struct {
    bool has_joiner, has_slash;
} Dividers;

static void load(void) {
    if (strset_count(&known.joiners))
        return;
    word_list_load(&known.joiners, "name-words", "words", "joiner");
    word_list_load(&known.particles, "name-words", "words", "particle");
    word_list_load(&known.affiliations, "name-words", "words", "affiliation");
    word_list_load(&known.titles, "name-words", "words", "title");
}

/* They last until the next call. */
static Str folded_words(Str text) {
    buf_clear(&known.words);
    text_add_words(&known.words, text);
    return buf_str(&known.words);
}

static bool has_word_in(const StrSet *set, Str text) {
    for (Str rest = folded_words(text), word; str_split(&rest, ' ', &word);)
        if (strset_has(set, word))
            return true;
    return false;
}

static bool has_several_words(Str name) { return str_find_byte(name, ' ') != NOT_FOUND; }

/* "With" and "Et" are also names, so of the words only "and" counts in capitals. */
static bool is_joiner(Str word) { return strset_has(&known.joiners, word) || str_equal_any_case(word, STR("and")); }

/* The length of the divider that starts at `at`, or 0. */
static size_t divider_at(Str line, size_t at, Dividers *dividers) {
    const Str rest = str_from(line, at);
    if (is_one_of(rest.data[0], ",/&+;")) {
        dividers->has_slash |= rest.data[0] == '/';
        return 1;
    }
    if (rest.data[0] != ' ')
        return 0;
    const Str word = str_before(str_from(rest, 1), ' ');
    if (word.length + 1 == rest.length || !is_joiner(word))
        return 0;
    dividers->has_joiner = true;
    return word.length + 1;
}

/* The name between two places in the line, unless it is the "Jr." or "PhD" after a comma. */
static void add_name(IdentityList *people, Str line, size_t start, size_t end) {
    const Str name = str_trim(str_from(str_head(line, end), start)), words = folded_words(name);
    const bool is_title = start && line.data[start - 1] == ',' && strset_has(&known.titles, words);
    if (words.length && !is_title)
        VECTOR_PUSH(*people, (Identity){.name = name});
}

/* What stands in brackets, such as "(she/her)", divides nothing. */
static Dividers list_names(Str line, IdentityList *people) {
    Dividers dividers = {0};
    size_t start = 0;
    bool in_brackets = false;
    for (size_t at = 0; at < line.length; at++) {
        if (is_one_of(line.data[at], "()[]"))
            in_brackets = is_one_of(line.data[at], "([");
        const size_t length = in_brackets ? 0 : divider_at(line, at, &dividers);
        if (!length)
            continue;
        add_name(people, line, start, at);
        start = at + length;
        at = start - 1;
    }
    add_name(people, line, start, line.length);
    return dividers;
}

static bool local_is(Str first, Str second) {
    buf_set(&known.guess, first);
    buf_add(&known.guess, second);
    return known.guess.length >= SHORTEST_SPELLED_NAME && str_equal(buf_str(&known.guess), buf_str(&known.local));
}

/* "mara@", "quillon@", "mquillon@", "maraq@" or "mara.quillon@". */
static bool spells(Str address, Str name) {
    buf_clear(&known.local);
    text_add_squashed(&known.local, address_local(address));
    const Str words = folded_words(name), given = str_before(words, ' '), surname = str_after_last(words, ' ');
    if (!has_several_words(words))
        return local_is(given, NO_STR);
    return local_is(given, NO_STR) || local_is(surname, NO_STR) || local_is(given, surname) ||
           local_is(str_head(given, 1), surname) || local_is(given, str_head(surname, 1));
}

/* Whether it found the address's one owner. */
static bool give_address(IdentityList *people, Str address) {
    Identity *owner = NULL;
    VECTOR_EACH(person, *people) {
        if (!spells(address, person->name))
            continue;
        if (owner)
            return false;
        owner = person;
    }
    if (owner)
        owner->email = address;
    return owner != NULL;
}

/* Some tools list everyone's address. */
static bool give_addresses(IdentityList *people, Str addresses) {
    bool has_owner = false;
    for (Str item; str_split(&addresses, ',', &item);)
        for (Str address; str_split(&item, ' ', &address);)
            if (address_domain(address).length)
                has_owner |= give_address(people, address);
    return has_owner;
}

/* "pair+mara+ivo@" */
static bool is_pairs_address(Str address) { return str_find_byte(address_local(address), '+') != NOT_FOUND; }

/* "Garcia Marquez, Ana Lucia" and "de la Cruz, Ana L" */
static bool is_surname_first(const IdentityList *people, Str address) {
    const Str left = people->items[0].name, right = people->items[1].name;
    const Str start = str_before(folded_words(left), ' ');
    if (is_common_given_name(start))
        return false;
    if (strset_has(&known.particles, start) || is_common_surname(start))
        return true;
    const Str end = str_after_last(folded_words(right), ' ');
    if (end.length == 1 || (is_common_given_name(end) && !is_common_surname(end)))
        return true;
    Buf turned = {0};
    buf_format(&turned, "%.*s %.*s", STR_ARG(str_before(right, ' ')), STR_ARG(str_before(left, ' ')));
    const bool spells_turned = spells(address, buf_str(&turned)) && !spells(address, left) && !spells(address, right);
    buf_free(&turned);
    return spells_turned;
}

/* Without a joiner, each part must be a full name, and not a surname, a rank or an employer. */
static bool is_list_of_people(const IdentityList *people, Str address) {
    VECTOR_EACH(person, *people)
        if (!has_several_words(person->name) || has_word_in(&known.affiliations, person->name))
            return false;
    return people->count > 2 || is_pairs_address(address) || !is_surname_first(people, address);
}

/* "Gloria von Thal und Tann", "Karl von und zu Thal", or the "Salt & Pepper" that one account calls itself. */
static bool is_one_joined_name(const IdentityList *people, Str address) {
    const Str left = people->items[0].name, right = people->items[1].name;
    if (!has_several_words(left))
        return !has_several_words(right) && str_contains(address, STR("@users.noreply."));
    if (strset_has(&known.particles, str_after_last(left, ' ')))
        return true;
    return !has_several_words(right) && has_word_in(&known.particles, left);
}

/* "Mara Quillon, Research & Development" */
static bool has_affiliation(Str line) {
    const Str after_comma = str_from(line, str_before(line, ',').length);
    return has_word_in(&known.affiliations, after_comma);
}

bool split_author_line(const Identity *line, IdentityList *people) {
    if (!has_several_words(line->name) || line->name.length > LONGEST_LINE)
        return false;
    load();
    people->count = 0;
    const Dividers dividers = list_names(line->name, people);
    if (people->count < 2 || has_affiliation(line->name))
        return false;
    const bool has_owner = give_addresses(people, line->email);
    if (dividers.has_joiner)
        return !is_one_joined_name(people, line->email);
    /* A slash also stands between two names of one person. */
    if (dividers.has_slash && !has_owner && !is_pairs_address(line->email))
        return false;
    return is_list_of_people(people, line->email);
}
