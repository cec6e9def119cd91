#include "dedupe/link/bots.h"

#include "common/vocab/addresses.h"
#include "common/vocab/machines.h"
#include "common/vocab/skills.h"
#include "dedupe/alias_summary.h"

enum { TIRELESS_COMMITS = 100, TIRELESS_HOURS = 23, FEW_SUBJECT_FORMS = 3, ZONES_IN_ONE_PLACE = 2 };
enum { TIRELESS_COMMITS_A_REPO = 20 };

static bool is_skill(Str word) { return skill_named(word); }

static int bits_in(const Json *alias, const char *key) {
    return __builtin_popcountll((uint64_t)json_get_int(alias, key));
}

/* Otherwise commits forged in one repository could make a machine of someone who made a few in another. */
static bool is_busy_everywhere(const Json *alias) {
    JSON_EACH(repo, json_get(alias, "repos")) {
        const int64_t commits = repo_use_read(repo).commits;
        if (commits > 0 && commits < TIRELESS_COMMITS_A_REPO)
            return false;
    }
    return true;
}

/* Round the clock without travelling, and always with the same few words. */
static bool is_tireless(const Json *alias) {
    return json_get_int(alias, "commits") >= TIRELESS_COMMITS && bits_in(alias, "hours") >= TIRELESS_HOURS &&
           bits_in(alias, "zones") <= ZONES_IN_ONE_PLACE &&
           json_count(json_get(alias, note_list_name(NOTE_SUBJECT_FORM))) <= FEW_SUBJECT_FORMS &&
           is_busy_everywhere(alias);
}

/* An agent that no list knows yet is only ever a co-author, at its vendor's no-reply address. */
static bool is_unlisted_agent(const Identity *identity, const Json *alias) {
    const Str address = identity_address(identity);
    return !json_get_int(alias, "commits") && is_no_reply_address(address) &&
           !str_is(address_domain(address), "github.com");
}

bool is_bot(const Identity *identity, const Json *alias) {
    if (json_first(json_get(alias, note_list_name(NOTE_KIND))))
        return true;
    const Looks looks = looks_of(identity, is_skill);
    const bool is_one_word = str_find_byte(identity_name(identity), ' ') == NOT_FOUND;
    if (looks == LOOKS_HUMAN)
        return is_one_word && is_unlisted_agent(identity, alias); /* agents are given names such as Junie */
    return looks == LOOKS_MECHANICAL || is_unlisted_agent(identity, alias) || (is_one_word && is_tireless(alias));
}
