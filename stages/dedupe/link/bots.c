#include "dedupe/link/bots.h"

#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "common/vocab/skills.h"
#include "common/vocab/word_list.h"
#include "dedupe/alias_summary.h"
#include "dedupe/link/names.h"

enum { TIRELESS_COMMITS = 100, TIRELESS_HOURS = 23, FEW_SUBJECT_FORMS = 3, SHORTEST_STEM = 4 };

static struct {
    StrSet names, emails, domains, words, services, helpers, chores;
    Buf text, spaced;
} signs;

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
}

static Str lower_case(Str text) {
    buf_clear(&signs.text);
    buf_add_lower(&signs.text, text);
    return buf_str(&signs.text);
}

/* Folded words, also split where a capital follows a small letter (but for a last "Bot") and around numbers. */
static Str words_of(Str text) {
    buf_clear(&signs.spaced);
    for (size_t i = 0; i < text.length; i++) {
        if (i && ((is_lower(text.data[i - 1]) && is_upper(text.data[i]) &&
                   !str_equal_any_case(str_from(text, i), STR("bot"))) ||
                  is_digit(text.data[i - 1]) != is_digit(text.data[i])))
            buf_add_byte(&signs.spaced, ' ');
        buf_add_byte(&signs.spaced, text.data[i]);
    }
    buf_clear(&signs.text);
    text_add_words(&signs.text, buf_str(&signs.spaced));
    return buf_str(&signs.text);
}

/* "triagebot" and "eslintbot" are named for a job or a technology. "ltalbot" and "foxbot" are people. */
static bool is_bot_compound(Str word) {
    if (!str_drop(&word, STR("bot")))
        return false;
    if (strset_has(&signs.helpers, word) || strset_has(&signs.chores, word) || strset_has(&signs.services, word))
        return true;
    for (size_t length = SHORTEST_STEM; length <= word.length; length++) {
        const Str end = str_tail(word, length);
        const bool may_name_skill = length == word.length || length > SHORTEST_STEM + 1;
        if (strset_has(&signs.helpers, end) || strset_has(&signs.chores, end) ||
            (may_name_skill && (skill_named(end) || skill_named(str_head(word, length)))))
            return true;
    }
    return false;
}

/* In "Jan Bot", "Ci Wang" or "Lena Grobot", the word is part of a human name. */
static bool looks_human(Str name) {
    if (str_find_byte(name, ' ') == NOT_FOUND)
        return false;
    const Str words = words_of(name), given = str_before(words, ' '), surname = str_after_last(words, ' ');
    return (is_common_given_name(given) && !strset_has(&signs.services, given)) ||
           (is_common_surname(surname) && !strset_has(&signs.services, surname));
}

static bool words_name_a_machine(Str text) {
    size_t count = 0, services = 0, helpers = 0;
    const bool is_one_word = str_find_byte(text, ' ') == NOT_FOUND;
    Str rest = words_of(text);
    for (Str word; str_split(&rest, ' ', &word); count++) {
        if (strset_has(&signs.words, word) || (is_one_word && is_bot_compound(word)))
            return true;
        services += strset_has(&signs.services, word);
        helpers += strset_has(&signs.helpers, word);
    }
    return (services && helpers) || (helpers > 1 && helpers == count);
}

static bool is_listed(Str name) {
    return str_ends(lower_case(name), STR("[bot]")) || strset_has(&signs.names, lower_case(name));
}

/* Round the clock, and always with the same few words. */
static bool is_tireless(const Json *alias) {
    return json_get_int(alias, "commits") >= TIRELESS_COMMITS &&
           __builtin_popcountll((uint64_t)json_get_int(alias, "hours")) >= TIRELESS_HOURS &&
           json_count(json_get(alias, note_list_name(NOTE_SUBJECT_FORM))) <= FEW_SUBJECT_FORMS;
}

/* "Jenkins <jenkins@build-7>": a service's name alone, at an address that a person would not have. */
static bool is_bare_service(Str name, Str address) {
    if (!address.length || !strset_has(&signs.services, lower_case(name)))
        return false;
    const Str local = address_local(address);
    if (address_kind(address) != ADDRESS_PERSONAL || words_name_a_machine(local))
        return true;
    return str_equal_any_case(local, name) && !is_common_given_name(local) &&
           !is_public_domain(address_domain(address));
}

bool is_bot(const Identity *identity, const Json *alias) {
    load();
    const Str name = identity_name(identity), address = identity_address(identity);
    if (json_first(json_get(alias, note_list_name(NOTE_KIND))) || is_listed(identity->name) ||
        is_listed(identity->login))
        return true;
    /* A service may commit for a person under its own address. */
    if (looks_human(name))
        return false;
    if (strset_has(&signs.emails, lower_case(identity->email)) ||
        domain_within(&signs.domains, address_domain(address)))
        return true;
    const bool has_full_name = str_find_byte(name, ' ') != NOT_FOUND;
    /* An agent that no list knows yet is only ever a co-author, at its vendor's no-reply address. */
    if (!json_get_int(alias, "commits") &&
        (str_starts(address, STR("noreply@")) || str_starts(address, STR("no-reply@"))) &&
        !str_is(address_domain(address), "github.com"))
        return true;
    if (words_name_a_machine(str_or(address_local(name), name)) || is_bare_service(name, address))
        return true;
    return !has_full_name && (words_name_a_machine(identity->login) || is_tireless(alias));
}
