#include "common/vocab/machines.h"

#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "common/vocab/common_names.h"
#include "common/vocab/word_list.h"

enum { SHORTEST_STEM = 4, WORDS_IN_A_LONG_NAME = 3 };

static struct {
    StrSet names, emails, domains, words, services, helpers, chores, endings, teams, bodies;
    Buf text, spaced;
} signs;

/* A name's folded words. They last until the next call of words_of or lower_case. */
typedef struct {
    Str all, first, last, before_last;
    size_t count;
    bool has_spaces; /* as written; otherwise it is a handle */
} Words;

static void load(void) {
    if (strset_count(&signs.names))
        return;
    word_list_load(&signs.names, "bots", "value", "name");
    word_list_load(&signs.emails, "bots", "value", "email");
    word_list_load(&signs.domains, "bots", "value", "domain");
    word_list_load(&signs.words, "bots", "value", "word");
    word_list_load(&signs.services, "bots", "value", "service");
    word_list_load(&signs.helpers, "bots", "value", "helper");
    word_list_load(&signs.chores, "bots", "value", "chore");
    word_list_load(&signs.endings, "bots", "value", "ending");
    word_list_load(&signs.teams, "bots", "value", "team");
    word_list_load(&signs.bodies, "bots", "value", "body");
}

static Str lower_case(Str text) {
    buf_clear(&signs.text);
    buf_add_lower(&signs.text, text);
    return buf_str(&signs.text);
}

/* Around a number, and where a capital follows a small letter. A last "Bot" stays on, as in "TalBot". */
static bool starts_word(Str text, size_t at) {
    const char before = text.data[at - 1];
    if (is_digit(before) != is_digit(text.data[at]))
        return true;
    return is_lower(before) && is_upper(text.data[at]) && !str_equal_any_case(str_from(text, at), STR("bot"));
}

static Words words_of(Str text) {
    buf_clear(&signs.spaced);
    for (size_t i = 0; i < text.length; i++) {
        if (i && starts_word(text, i))
            buf_add_byte(&signs.spaced, ' ');
        buf_add_byte(&signs.spaced, text.data[i]);
    }
    buf_clear(&signs.text);
    text_add_words(&signs.text, buf_str(&signs.spaced));
    Words words = {.all = buf_str(&signs.text), .has_spaces = str_find_byte(text, ' ') != NOT_FOUND};
    words.first = str_before(words.all, ' ');
    for (Str rest = words.all, word; str_split(&rest, ' ', &word); words.count++) {
        words.before_last = words.last;
        words.last = word;
    }
    return words;
}

static bool is_job(Str word) { return strset_has(&signs.helpers, word) || strset_has(&signs.chores, word); }

/* "triagebot" and "eslintbot" are named for a job or a technology. "ltalbot" and "foxbot" are people. */
static bool is_bot_compound(Str word, TechnologyTest is_technology) {
    if (!str_drop(&word, STR("bot")))
        return false;
    if (is_job(word) || strset_has(&signs.services, word))
        return true;
    for (size_t length = SHORTEST_STEM; length <= word.length; length++) {
        const Str end = str_tail(word, length);
        if (is_job(end))
            return true;
        const bool may_name_skill = is_technology && (length == word.length || length > SHORTEST_STEM + 1);
        if (may_name_skill && (is_technology(end) || is_technology(str_head(word, length))))
            return true;
    }
    return false;
}

static bool is_human_given_name(Str word) { return is_common_given_name(word) && !strset_has(&signs.services, word); }

/* In "Jan Bot", "Ci Wang" or "Lena Grobot", the word is part of a human name. */
static bool looks_human(const Words *name) {
    const bool has_human_surname = is_common_surname(name->last) && !strset_has(&signs.services, name->last);
    return name->has_spaces && (is_human_given_name(name->first) || has_human_surname);
}

/* "Ruby Team" and "Ada Build Service" start as people's names do, and end as none does. */
static bool ends_as_no_person(const Words *name) {
    if (name->count > 1 && strset_has(&signs.teams, name->last))
        return name->has_spaces || name->count >= WORDS_IN_A_LONG_NAME || !is_human_given_name(name->first);
    const bool ends_in_sign = strset_has(&signs.words, name->last) || strset_has(&signs.endings, name->last) ||
                              strset_has(&signs.helpers, name->last);
    const bool follows_job = is_job(name->before_last) || strset_has(&signs.words, name->before_last);
    const bool may_be_handle = !name->has_spaces && is_human_given_name(name->first);
    return !may_be_handle && name->count >= WORDS_IN_A_LONG_NAME && follows_job && ends_in_sign;
}

/* "dev-tools CI" begins with a given name, but who writes a surname in capitals gives the other name one too. */
static bool is_project_and_sign(Str text, const Words *name) {
    const Str last = str_after_last(text, ' ');
    return name->has_spaces && is_lower(text.data[0]) && last.length > 1 && is_upper(last.data[last.length - 1]) &&
           strset_has(&signs.words, name->last);
}

/* "Team Acme", "Acme Inc." and "Inc. Acme", which is what the comma in "Acme, Inc." makes of it. */
static bool names_a_body(const Words *name) {
    if (!name->has_spaces)
        return name->count >= WORDS_IN_A_LONG_NAME && strset_has(&signs.bodies, name->last);
    return strset_has(&signs.teams, name->first) || strset_has(&signs.bodies, name->first) ||
           strset_has(&signs.bodies, name->last);
}

static bool words_name_a_machine(Str text, TechnologyTest is_technology) {
    const Words name = words_of(text);
    size_t services = 0, helpers = 0;
    for (Str rest = name.all, word; str_split(&rest, ' ', &word);) {
        if (strset_has(&signs.words, word) || (!name.has_spaces && is_bot_compound(word, is_technology)))
            return true;
        services += strset_has(&signs.services, word);
        helpers += strset_has(&signs.helpers, word);
    }
    if (name.count > 1 && strset_has(&signs.endings, name.last) && !is_human_given_name(name.first))
        return true;
    return (services && helpers) || (helpers > 1 && helpers == name.count);
}

static bool is_listed(Str name) {
    return str_ends(lower_case(name), STR("[bot]")) || strset_has(&signs.names, lower_case(name));
}

static bool is_machines_mailbox(Str local, TechnologyTest is_technology) {
    return strset_has(&signs.endings, words_of(local).last) || words_name_a_machine(local, is_technology);
}

/* "Jenkins <jenkins@build-7>": a service's name alone, at an address that a person would not have. */
static bool is_bare_service(Str name, Str address, TechnologyTest is_technology) {
    if (!address.length || !strset_has(&signs.services, lower_case(name)))
        return false;
    const Str local = address_local(address);
    if (address_kind(address) != ADDRESS_PERSONAL || is_machines_mailbox(local, is_technology))
        return true;
    return str_equal_any_case(local, name) && !is_common_given_name(local) &&
           !is_public_domain(address_domain(address));
}

/* "Acme <agent@acme.example>": a product that writes from a machine's mailbox on its own domain. */
static bool is_product_at_home(Str name, Str address) {
    const Str domain = address_domain(address), local = address_local(address);
    if (!name.length || !str_equal_any_case(name, str_before(domain, '.')))
        return false;
    const bool may_be_initials = local.length <= 2;
    return is_no_reply_address(address) || (!may_be_initials && is_machines_mailbox(local, NULL));
}

/* In "Mara Quillon - Platform Team" the team only says where she works. */
static Str before_affiliation(Str name) {
    static const char *const DIVIDERS[] = {" - ", " | ", " @ ", " / ", " at ", " from "};
    for (size_t i = 0; i < COUNT_OF(DIVIDERS); i++) {
        const Str start = str_head(name, str_find(name, str_of(DIVIDERS[i])));
        if (str_find_byte(start, ' ') != NOT_FOUND)
            name = start;
    }
    return name;
}

Looks looks_of(const Identity *identity, TechnologyTest is_technology) {
    load();
    const Str whole_name = identity_name(identity), address = identity_address(identity);
    const Str name = before_affiliation(str_or(address_local(whole_name), whole_name));
    if (is_listed(identity->name) || is_listed(identity->login))
        return LOOKS_MECHANICAL;
    const Words words = words_of(str_trim(name));
    if (ends_as_no_person(&words) || is_project_and_sign(str_trim(name), &words))
        return LOOKS_MECHANICAL;
    if (looks_human(&words))
        return LOOKS_HUMAN;
    const bool is_given_name = words.count == 1 && is_human_given_name(words.first);
    if (names_a_body(&words) || words_name_a_machine(name, is_technology))
        return LOOKS_MECHANICAL;
    if (strset_has(&signs.emails, lower_case(identity->email)) ||
        domain_within(&signs.domains, address_domain(address)))
        return LOOKS_MECHANICAL;
    if (is_given_name)
        return LOOKS_HUMAN;
    if (is_bare_service(name, address, is_technology) || is_product_at_home(name, address))
        return LOOKS_MECHANICAL;
    if (words.has_spaces)
        return LOOKS_UNCLEAR;
    const Words login = words_of(identity->login);
    const bool is_machine_login =
        ends_as_no_person(&login) || names_a_body(&login) || words_name_a_machine(identity->login, is_technology);
    return is_machine_login ? LOOKS_MECHANICAL : LOOKS_UNCLEAR;
}
