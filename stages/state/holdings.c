#include "state/holdings.h"

#include "common/record/redact.h"
#include "common/vocab/addresses.h"
#include "common/vocab/spelling.h"
#include "state/reading.h"

static void note_roots(void *context, const Json *repo) {
    Holdings *holdings = context;
    if (strset_has(&holdings->repos, json_get_str(repo, "repo")))
        JSON_EACH(root, json_get(repo, "roots"))
            strset_add(&holdings->roots, json_str(root));
}

static void note_fork(void *context, const Json *repo) {
    Holdings *holdings = context;
    JSON_EACH(root, json_get(repo, "roots"))
        if (strset_has(&holdings->roots, json_str(root)))
            strset_add(&holdings->repos, json_get_str(repo, "repo"));
}

void holdings_open(Holdings *holdings, const Person *person, const Json *profile, const char *state) {
    *holdings = (Holdings){person, state, profile};
    JSON_EACH(contribution, json_get(profile, "contributions"))
        strset_add(&holdings->repos, json_get_str(contribution, "repo"));
    JSON_EACH(source, json_get(profile, "sources"))
        strset_add(&holdings->repos, str_after_last(json_str(source), ':'));
    each_cached_record(state, PART_HEAD, note_roots, holdings);
    each_cached_record(state, PART_HEAD, note_fork, holdings);
}

static bool is_from_their_source(const Holdings *holdings, const Json *record) {
    if (json_get(record, "repo"))
        return strset_has(&holdings->repos, json_get_str(record, "repo"));
    JSON_EACH(source, json_get(holdings->profile, "sources"))
        if (str_equal(str_before(json_str(source), ':'), json_get_str(record, "source")))
            return true;
    return false;
}

static void find_holder(Holdings *holdings, HeldRecord *held) {
    buf_clear(&holdings->text);
    buf_add_alias(&holdings->text, &held->actor, held->address_hash);
    const uint32_t own = strset_find(&holdings->person->aliases, buf_str(&holdings->text));
    const uint32_t other = strset_find(&holdings->person->others_aliases, buf_str(&holdings->text));
    /* An alias that is little more than a name is theirs only where their profile says that it came from. */
    const bool is_certain = other == NO_ID && identity_stands_alone(&held->actor);
    if (own != NO_ID && (is_certain || is_from_their_source(holdings, held->record))) {
        held->holder = HELD_FOR_THEM;
        held->alias = own;
    } else if (other != NO_ID) {
        held->holder = HELD_FOR_OTHERS;
        held->alias = other;
    }
}

static void visit_record(void *context, const Json *record) {
    Holdings *holdings = context;
    HeldRecord held = {record, .actor = identity_read(json_get(record, "actor"))};
    arena_clear(&holdings->arena);
    normalize_identity(&holdings->arena, &held.actor);
    holdings->hash.length = holdings->place.length = 0;
    if (held.actor.email.length)
        buf_add_address_hash(&holdings->hash, held.actor.email);
    held.address_hash = buf_str(&holdings->hash);
    buf_add_whereabouts(&holdings->place, record);
    held.place = buf_str(&holdings->place);
    if (!identity_is_empty(&held.actor))
        find_holder(holdings, &held);
    holdings->handle(holdings->context, &held);
}

void each_held_record(Holdings *holdings, HeldHandler handle, void *context) {
    holdings->handle = handle;
    holdings->context = context;
    each_cached_record(holdings->state, PART_RECORDS, visit_record, holdings);
}

void holdings_free(Holdings *holdings) {
    strset_free(&holdings->repos);
    strset_free(&holdings->roots);
    buf_free(&holdings->text);
    buf_free(&holdings->hash);
    buf_free(&holdings->place);
    arena_free(&holdings->arena);
}
