#include "dedupe/link/nobody.h"

#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "common/vocab/author_lines.h"
#include "common/vocab/word_list.h"

static struct {
    StrSet system_accounts;
    IdentityList people;
    Buf local, name;
} known;

static Str squashed(Buf *out, Str text) {
    buf_clear(out);
    text_add_squashed(out, text);
    return buf_str(out);
}

/* "root@build7.acme.example" has the form of a personal address, and so has "admin <admin@acme.example>". */
static bool has_personal_address(const Identity *identity) {
    if (!strset_count(&known.system_accounts))
        word_list_load(&known.system_accounts, "name-words", "words", "system");
    const Str address = identity_address(identity), local = squashed(&known.local, address_local(address));
    if (address_kind(address) != ADDRESS_PERSONAL || strset_has(&known.system_accounts, local))
        return false;
    const Str name = identity_name(identity);
    const bool may_be_given_name = is_common_given_name(local) && name.length && is_upper(name.data[0]);
    return may_be_given_name || !str_equal(local, squashed(&known.name, name));
}

static bool has_account(const Identity *identity) {
    return identity->login.length || identity->github_id || identity->account.length || identity->linked_login.length;
}

bool is_line_of_several(const AliasFacts *alias) {
    if (!json_get_int(alias->record, "commits") || !split_author_line(&alias->identity, &known.people))
        return false;
    const Identity mapped = {.name = home_note(alias->home, NOTE_MAPPED_NAME), .email = alias->address};
    return !mapped.name.length || split_author_line(&mapped, &known.people);
}

bool names_nobody(const AliasFacts *alias) {
    const Identity *identity = &alias->identity;
    if (alias->name_kind == NAME_PAIR)
        return is_line_of_several(alias);
    if (alias->name_kind == NAME_FULL || has_account(identity))
        return false;
    if (alias->name_kind != NAME_NONE)
        return alias->home->is_mention && !identity->email.length && str_find_byte(identity->name, ' ') == NOT_FOUND;
    if (identity->email_hashed.length)
        return !is_personal_hashed_address(identity->email_hashed);
    return !has_personal_address(identity);
}

Str handle_in_address(const Identity *identity) {
    const Str local = address_local(identity_address(identity));
    if (!has_personal_address(identity) || is_generic_mailbox(squashed(&known.local, local)))
        return NO_STR;
    return local;
}
