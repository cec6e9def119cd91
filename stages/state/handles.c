#include "state/handles.h"

#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "state/everyday.h"

enum { SHORTEST_HANDLE = 4, NAME_START = 3 };

Str mailbox_of(Str address) {
    const Str local = address_local(address);
    return str_contains(address_domain(address), STR("noreply")) ? str_after_last(local, '+') : str_before(local, '+');
}

static Str words_of(Handles *handles, Str text) {
    buf_clear(&handles->text);
    text_add_words(&handles->text, text);
    return buf_str(&handles->text);
}

static void add_handle(Handles *handles, Str spelling, bool is_login, bool is_sure) {
    const Str words = words_of(handles, spelling);
    if (!words.length)
        return;
    const uint32_t id = strset_add(&handles->words, words);
    VECTOR_COVER(handles->list, id);
    Handle *handle = &handles->list.items[id];
    if (is_login || !handle->spelling.length)
        handle->spelling = str_copy(&handles->arena, spelling);
    handle->is_login |= is_login;
    handle->is_sure |= is_sure;
}

void handles_note_fork(Handles *handles, const HeldRecord *held) {
    const Str owner = json_get_str(held->record, "head_owner");
    if (!owner.length || str_equal_any_case(owner, str_before(held->place, '/')))
        return;
    buf_clear(&handles->text);
    buf_add_lower(&handles->text, owner);
    tally_add(held->holder == HELD_FOR_THEM ? &handles->own_forks : &handles->others_forks, buf_str(&handles->text), 1);
}

/* Who opened a pull request is often a guess, so a fork is theirs only if they, above all, send most from it. */
void handles_choose_fork(Handles *handles) {
    VECTOR_EACH(fork, handles->own_forks.entries)
        if (fork->amount * 2 > handles->own_forks.total &&
            fork->amount > tally_amount(&handles->others_forks, fork->name))
            add_handle(handles, fork->name, true, false);
}

void handles_note_inferred_login(Handles *handles, Str login) { add_handle(handles, login, true, false); }

static void note_mailbox(Handles *handles, uint32_t alias, Str address) {
    buf_clear(&handles->text);
    buf_format(&handles->text, "%u %.*s", alias, STR_ARG(address));
    if (strset_add_new(&handles->seen_mailboxes, buf_str(&handles->text)))
        VECTOR_PUSH(handles->mailboxes, (Mailbox){alias, str_copy(&handles->arena, mailbox_of(address))});
}

void handles_note_mailboxes(Handles *handles, const HeldRecord *held) {
    note_mailbox(handles, held->alias, held->actor.email);
    JSON_EACH(address, json_get(held->record, "emails"))
        note_mailbox(handles, held->alias, json_str(address));
}

void handles_note_name(Handles *handles, Str name) {
    if (str_find_byte(name, ' ') == NOT_FOUND)
        return;
    const Str words = words_of(handles, name);
    if (str_find_byte(name, ',') == NOT_FOUND)
        strset_add(&handles->given_names, str_before(words, ' '));
    for (Str rest = words, word; str_split(&rest, ' ', &word);)
        strset_add(&handles->name_words, word);
}

void handles_note_alias(Handles *handles, uint32_t alias, const Identity *identity, bool is_sure) {
    if (is_sure)
        handles_note_name(handles, identity->name);
    if (str_find_byte(identity->name, ' ') == NOT_FOUND)
        add_handle(handles, address_local(identity->name), false, is_sure);
    add_handle(handles, identity->login, true, is_sure);
    VECTOR_EACH(mailbox, handles->mailboxes)
        if (mailbox->alias == alias)
            add_handle(handles, mailbox->text, false, is_sure);
}

static void note_thing(Handles *handles, Str name) {
    const uint32_t id = strset_find(&handles->words, words_of(handles, name));
    if (id != NO_ID)
        handles->list.items[id].names_thing = true;
}

static void note_user(Handle *handle, uint32_t alias) {
    for (size_t i = 0; i < handle->user_count; i++)
        if (handle->users[i] == alias)
            return;
    if (handle->user_count < USERS_OF_A_WORD)
        handle->users[handle->user_count++] = alias;
}

/* "@ada", "ada/topic", "ada's" and "thanks ada" are about a person, and do not count. */
static void note_words(Handles *handles, Str subject, uint32_t alias) {
    bool follows_credit = false;
    for (Str token; str_split(&subject, ' ', &token);) {
        const bool is_bare = str_find_byte(token, '@') == NOT_FOUND && str_find_byte(token, '/') == NOT_FOUND;
        const Str words = words_of(handles, token);
        const uint32_t id = strset_find(&handles->words, words);
        if (id != NO_ID && is_bare && !follows_credit)
            note_user(&handles->list.items[id], alias);
        follows_credit = is_word_of_credit(words);
    }
}

void handles_note_use(Handles *handles, const HeldRecord *held) {
    const Json *record = held->record;
    if (str_is(json_get_str(record, "type"), "repo"))
        note_thing(handles, str_after_last(held->place, '/'));
    for (const char *const *key = (const char *const[]){"tags", "topics", NULL}; *key; key++)
        JSON_EACH(tag, json_get(record, *key))
            note_thing(handles, json_str(tag));
    JSON_EACH(skill, json_get(record, "skills"))
        note_thing(handles, json_get_str(skill, "name"));
    JSON_EACH(file, json_get(record, "files"))
        JSON_EACH(import, json_get(file, "imports"))
            note_thing(handles, str_before(str_before(str_after_last(json_str(import), ':'), '.'), '/'));
    if (held->holder == HELD_FOR_OTHERS)
        note_words(handles, json_get_str(record, "subject"), held->alias);
}

static bool follows_from_name(const Handles *handles, Str words) {
    VECTOR_EACH(word, handles->name_words.strings)
        if (word->length >= NAME_START && str_contains(words, str_head(*word, NAME_START)))
            return true;
    return false;
}

static bool is_distinctive(const Handles *handles, const Handle *handle, Str words) {
    size_t letters = 0, digits = 0;
    for (size_t i = 0; i < words.length; i++) {
        digits += is_digit(words.data[i]);
        letters += !is_digit(words.data[i]) && words.data[i] != ' ';
    }
    if (!letters || letters + digits < SHORTEST_HANDLE || is_everyday_word(words))
        return false;
    if (strset_has(&handles->given_names, words) && !handle->is_login)
        return false;
    /* No list has every word, so how other people use it counts too. */
    const bool is_used_as_word = handle->names_thing || (!digits && handle->user_count >= USERS_OF_A_WORD);
    return !is_used_as_word || follows_from_name(handles, words);
}

void handles_mark(Handles *handles, Forgotten *marks) {
    for (uint32_t id = 0; id < strset_count(&handles->words); id++) {
        const Handle *handle = &handles->list.items[id];
        const Str words = strset_at(&handles->words, id);
        const bool is_sure = handle->is_sure || follows_from_name(handles, words);
        if (is_distinctive(handles, handle, words) && !mark_has(marks->others, MARK_HANDLE, words, NO_STR))
            mark_handle(marks, words, is_sure ? NO_STR : LENT);
        else if (handle->is_login)
            mark_add(marks, MARK_PLAIN_LOGIN, handle->spelling, NO_STR);
    }
}

void handles_free(Handles *handles) {
    strset_free(&handles->words);
    VECTOR_FREE(handles->list);
    VECTOR_FREE(handles->mailboxes);
    strset_free(&handles->name_words);
    strset_free(&handles->given_names);
    strset_free(&handles->seen_mailboxes);
    tally_free(&handles->own_forks);
    tally_free(&handles->others_forks);
    buf_free(&handles->text);
    arena_free(&handles->arena);
}
