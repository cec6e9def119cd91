#include "common/store/ties.h"

#include "common/vocab/addresses.h"
#include "common/vocab/spelling.h"

static Str tie_text(Forgotten *forgotten, Str address, Str name) {
    if (!address_hash(forgotten, address).length)
        return NO_STR;
    buf_add(&forgotten->hash, name);
    return buf_str(&forgotten->hash);
}

void tie_add(Forgotten *forgotten, Str address, Str name, Str repo) {
    mark_add(forgotten, MARK_TIE, tie_text(forgotten, address, name), repo);
}

static bool tie_has(Forgotten *forgotten, Str address, Str name, Str repo) {
    return mark_has(forgotten, MARK_TIE, tie_text(forgotten, address, name), repo);
}

bool is_their_address_in(Forgotten *forgotten, Str address, Str repo) {
    return is_forgotten_address(forgotten, address) || tie_has(forgotten, address, NO_STR, repo);
}

bool is_tied(Forgotten *forgotten, const Json *identity, Str repo) {
    const Str address = json_get_str(identity, "email"), name = json_get_str(identity, "name");
    return tie_has(forgotten, address, NO_STR, repo) || tie_has(forgotten, address, name, repo);
}

bool is_tied_record(Forgotten *forgotten, const Json *record) {
    return is_tied(forgotten, json_get(record, "actor"), json_get_str(record, "repo"));
}

/* While it is not known who has a profile, anyone may. */
static bool may_have_profile(Forgotten *forgotten, Str address) {
    Forgotten *published = published_marks(forgotten);
    if (!published)
        return true;
    Identity identity = {.email = address};
    normalize_identity(&forgotten->arena, &identity);
    return is_forgotten_address(published, address) || mark_has(published, MARK_LOGIN, identity.login, NO_STR);
}

static void tie_if_free(Forgotten *forgotten, Str address, Str name, Str repo) {
    const bool is_personal = address_kind(canonical_address(&forgotten->arena, address)) == ADDRESS_PERSONAL;
    if (is_personal && !may_have_profile(forgotten, address))
        tie_add(forgotten, address, name, repo);
}

void ties_follow_mailmap(Forgotten *forgotten, const Json *repo) {
    const Str name = json_get_str(repo, "repo");
    for (uint32_t before = 0; before < forgotten_count(forgotten);) {
        before = forgotten_count(forgotten);
        JSON_EACH(item, json_get(repo, "mailmap")) {
            const Identity entry = identity_read(item);
            if (!is_their_address_in(forgotten, entry.email, name) &&
                !is_their_address_in(forgotten, entry.mapped_email, name))
                continue;
            tie_if_free(forgotten, entry.email, entry.name, name);
            tie_if_free(forgotten, entry.mapped_email, NO_STR, name);
        }
    }
}
