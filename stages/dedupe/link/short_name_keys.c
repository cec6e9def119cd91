#include "dedupe/link/short_name_keys.h"

#include "common/vocab/addresses.h"

/* Unix and Windows domains long cut user names at eight letters. */
enum { SHORTEST_GIVEN_NAME = 3, SHORTEST_SURNAME = 3, CUT_USER_NAME = 8 };

static bool is_one_word(const PersonName *name) { return name->given.length == name->words.length; }

/* A converted history's user, or half a name in a pair's line, has nothing else to go by. A common name must also be
 * the person's mailbox. */
static void put_given_name(const Writer *writer) {
    const AliasFacts *alias = writer->alias;
    const Str given = alias->name.given;
    const uint64_t hash = name_hash(writer, given, NO_STR);
    if (is_one_word(&alias->name) && !identity_stands_alone(&alias->identity)) {
        if (alias->home->owner != NO_HOME)
            put_local(writer, RULE_GIVEN_NAME, hash, false);
        return;
    }
    const bool is_telling = !is_common_given_name(given) || str_equal(address_local(alias->address), given);
    const Writer guesser = {writer->files, alias, .writes_vetoes = !is_telling || alias->name_kind != NAME_FULL};
    put_local(&guesser, RULE_GIVEN_NAME, hash, true);
}

static void put_beside_given_name(const Writer *writer, Str first, Str second, bool is_guess) {
    const uint64_t given = name_hash(writer, writer->alias->name.given, NO_STR);
    put_local(writer, RULE_INITIALS, combine(given, name_hash(writer, first, second)), is_guess);
}

/* "Mara <mquillon88@…>" or "Mara <m.a.quillon@…>": the handle supplies the surname. */
static void put_surname_in_handle(const Writer *writer, Str handle) {
    while (handle.length && is_digit(handle.data[handle.length - 1]))
        handle.length--;
    const Str last_part = str_after_last(str_after_last(handle, '.'), '_');
    if (last_part.length >= SHORTEST_SURNAME)
        put_beside_given_name(writer, last_part, NO_STR, false);
}

/* With a common surname too, a project may well have two such people. */
static void put_handles_for_given_name(const Writer *writer) {
    const PersonName *name = &writer->alias->name;
    const Str initial = str_head(name->given, 1);
    if (is_common_given_name(name->given) && is_common_surname(name->surname))
        return;
    put_beside_given_name(writer, name->surname, NO_STR, true);
    put_beside_given_name(writer, initial, name->surname, true);
    put_beside_given_name(writer, name->surname, initial, true);
    put_beside_given_name(writer, name->given, name->surname, true);
}

/* "Mara <mxq@laptop>" and "Mara Quillon <mxq@…>": neither half would be enough by itself. */
static void put_mailbox_for_given_name(const Writer *writer) {
    const AliasFacts *alias = writer->alias;
    const Str mailbox = address_local(alias->address);
    const bool is_telling = !str_starts(alias->name.given, mailbox) && !str_starts(mailbox, alias->name.given) &&
                            !is_generic_mailbox(mailbox);
    if (is_telling && !alias->is_relayed)
        put_beside_given_name(writer, mailbox, NO_STR, true);
}

/* "mquillon" for Mara Quillonet. At least three letters of the surname must be left. */
static void put_cut_user_name(const Writer *writer, Str start) {
    const Str surname = writer->alias->name.surname;
    const bool is_cut = start.length + surname.length > CUT_USER_NAME;
    if (is_cut && start.length + SHORTEST_SURNAME <= CUT_USER_NAME && !is_common_surname(surname))
        put_local(writer, RULE_INITIALS, name_hash(writer, start, str_head(surname, CUT_USER_NAME - start.length)),
                  true);
}

void put_short_name_keys(const Writer *writer) {
    const AliasFacts *alias = writer->alias;
    if (alias->name_kind == NAME_NONE || alias->name.given.length < SHORTEST_GIVEN_NAME)
        return;
    put_given_name(writer);
    if (alias->name_kind == NAME_FULL) {
        put_handles_for_given_name(writer);
        put_mailbox_for_given_name(writer);
        put_cut_user_name(writer, NO_STR);
        put_cut_user_name(writer, str_head(alias->name.given, 1));
        put_cut_user_name(writer, alias->name.given);
    } else if (is_one_word(&alias->name) && !alias->is_relayed) {
        put_surname_in_handle(writer, str_or(alias->identity.login, address_local(alias->address)));
    }
}
