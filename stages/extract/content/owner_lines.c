#include "extract/content/owner_lines.h"

#include "common/base/text.h"
#include "common/vocab/web_address.h"
#include "common/vocab/word_list.h"

enum { MOST_NAME_WORDS = 5 };

static const char BETWEEN_WORDS[] = "<>()[]{}\"`*|=\\";
static const char BETWEEN_PEOPLE[] = ",;&";

static struct {
    StrSet former, labels, other_keys, particles;
    Buf text;
    bool is_loaded;
} known;

static void load_words(void) {
    if (known.is_loaded)
        return;
    known.is_loaded = true;
    word_list_load(&known.former, "owner-words", "words", "former");
    word_list_load(&known.labels, "owner-words", "words", "label");
    word_list_load(&known.other_keys, "owner-words", "words", "other");
    word_list_load(&known.particles, "name-words", "words", "particle");
}

static bool is_in(const StrSet *set, Str word) {
    load_words();
    buf_clear(&known.text);
    buf_add_lower(&known.text, word);
    return strset_has(set, buf_str(&known.text));
}

bool is_key_of_other_list(Str key) { return is_in(&known.other_keys, key); }

bool text_says_former(Str text) {
    Buf words = {0};
    bool found = false;
    text_add_words(&words, text);
    for (Str rest = buf_str(&words), word; !found && str_split(&rest, ' ', &word);)
        found = is_in(&known.former, word);
    buf_free(&words);
    return found;
}

Identity owner_of_word(Str word) {
    str_skip(&word, STR("mailto:"));
    while (word.length && is_one_of(word.data[word.length - 1], ".:,"))
        word.length--;
    if (str_skip(&word, STR("@")))
        return (Identity){.login = is_personal_login(word) ? word : NO_STR};
    const Str domain = str_from(word, str_before(word, '@').length + 1);
    const bool is_address = str_find_byte(domain, '.') != NOT_FOUND && str_find_byte(word, '/') == NOT_FOUND;
    return is_address ? (Identity){.email = word} : (Identity){.login = github_login_of_url(word)};
}

static bool ends_word(char c) { return is_space(c) || is_one_of(c, BETWEEN_WORDS) || is_one_of(c, BETWEEN_PEOPLE); }

static bool has_letter(Str word) {
    for (size_t i = 0; i < word.length; i++)
        if (is_letter(word.data[i]) || !is_ascii(word.data[i]))
            return true;
    return false;
}

static bool may_be_in_name(Str word) {
    for (size_t i = 0; i < word.length; i++)
        if (is_ascii(word.data[i]) && !is_letter(word.data[i]) && !is_one_of(word.data[i], "-.'"))
            return false;
    return is_upper(word.data[0]) || !is_ascii(word.data[0]);
}

typedef struct {
    OwnerLine *found;
    Identity person;
    Str run; /* of words that may be a name */
    size_t run_words;
    bool in_sentence; /* where a name alone is only mentioned */
} Scan;

static void end_person(Scan *scan) {
    const bool has_contact = scan->person.email.length || scan->person.login.length;
    if (has_contact || (scan->person.name.length && !scan->in_sentence))
        VECTOR_PUSH(scan->found->people, scan->person);
    scan->found->has_contact |= has_contact;
    scan->person = (Identity){0};
}

/* `slot` is a part of the person at hand. A second value for it begins the next person. */
static void fill(Scan *scan, Str *slot, Str value) {
    if (!value.length)
        return;
    if (slot->length && !str_equal_any_case(*slot, value))
        end_person(scan);
    *slot = value;
}

static void end_run(Scan *scan) {
    if (scan->run_words > 1 && scan->run_words <= MOST_NAME_WORDS)
        fill(scan, &scan->person.name, scan->run);
    else if (scan->run_words)
        end_person(scan);
    scan->run_words = 0;
}

static void take_word(Scan *scan, Str word) {
    const Identity contact = owner_of_word(word);
    const bool has_colon = str_drop(&word, STR(":"));
    const bool is_label = is_in(&known.labels, word);
    if (contact.email.length || contact.login.length) {
        end_run(scan);
        fill(scan, &scan->person.email, contact.email);
        fill(scan, &scan->person.login, contact.login);
    } else if (is_label || !has_letter(word)) {
        end_run(scan);
    } else if (may_be_in_name(word) || (scan->run_words && is_in(&known.particles, word))) {
        const char *start = scan->run_words++ ? scan->run.data : word.data;
        scan->run = (Str){start, (size_t)(word.data + word.length - start)};
    } else {
        end_run(scan);
        end_person(scan);
        scan->in_sentence = true;
        scan->found->plain_words += is_lower(word.data[0]);
    }
    if (has_colon) {
        end_run(scan);
        scan->in_sentence = false;
    }
}

void read_owner_line(OwnerLine *found, Str line) {
    found->people.count = found->plain_words = 0;
    found->has_contact = found->says_former = false;
    Scan scan = {found};
    for (size_t start = 0, end = 0; start < line.length; start = end + 1) {
        for (end = start; end < line.length && !ends_word(line.data[end]);)
            end++;
        const Str word = {line.data + start, end - start};
        if (word.length)
            take_word(&scan, word);
        const bool is_contact_or_path = str_find_byte(word, '@') != NOT_FOUND || str_find_byte(word, '/') != NOT_FOUND;
        found->says_former |= word.length && !is_contact_or_path && text_says_former(word);
        if (end < line.length && !is_space(line.data[end]))
            end_run(&scan);
        if (end < line.length && is_one_of(line.data[end], BETWEEN_PEOPLE))
            end_person(&scan);
    }
    end_run(&scan);
    end_person(&scan);
}
