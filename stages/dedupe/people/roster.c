#include "dedupe/people/roster.h"

#include "common/base/tally.h"
#include "common/base/text.h"
#include "common/vocab/addresses.h"
#include "common/vocab/spelling.h"
#include "dedupe/alias_summary.h"
#include "dedupe/link/names.h"
#include "dedupe/people/logins.h"

static Str full_name_of(Roster *roster, Str name) {
    bool is_relayed = false;
    const NameKind kind = fold_name(&roster->text, clean_person_name(&roster->scratch, name), &is_relayed);
    return kind == NAME_FULL ? name_parts(buf_str(&roster->text)).words : NO_STR;
}

uint64_t roster_clue(Roster *roster, ClueKind kind, Str text) {
    if (!text.length)
        return 0;
    arena_clear(&roster->scratch);
    buf_clear(&roster->text);
    if (kind == CLUE_ADDRESS) {
        text = canonical_address(&roster->scratch, text);
        text = address_kind(text) == ADDRESS_PERSONAL ? text : NO_STR;
    } else if (kind == CLUE_LOGIN) {
        buf_add_lower(&roster->text, text);
        text = buf_str(&roster->text);
    } else {
        text = full_name_of(roster, text);
    }
    return text.length ? str_hash(text) + kind : 0;
}

uint32_t roster_add_login(Roster *roster, Str login) {
    buf_clear(&roster->text);
    buf_add_lower(&roster->text, login);
    const uint32_t number = strset_add(&roster->logins, buf_str(&roster->text));
    VECTOR_COVER(roster->is_known_login, number);
    return number;
}

static void add_clue(Roster *roster, RosterPerson *person, ClueKind kind, Str text) {
    const uint64_t clue = roster_clue(roster, kind, text);
    if (!clue)
        return;
    VECTOR_PUSH(roster->clues, clue);
    person->clue_count++;
}

static RosterPerson read_person(Roster *roster, const Json *link) {
    RosterPerson person = {str_copy(&roster->arena, json_get_str(link, "name")), (uint32_t)roster->clues.count};
    add_clue(roster, &person, CLUE_NAME, person.name);
    JSON_EACH(alias, json_get(link, "aliases")) {
        const Identity identity = identity_read(alias);
        add_clue(roster, &person, CLUE_ADDRESS, identity.email);
        add_clue(roster, &person, CLUE_LOGIN, identity.login);
        if (!str_equal(identity.name, person.name))
            add_clue(roster, &person, CLUE_NAME, identity.name);
        if (!identity.login.length)
            continue;
        const uint32_t login = roster_add_login(roster, identity.login);
        roster->is_known_login.items[login] = person.has_login = true;
    }
    return person;
}

static Str owner_of(Roster *roster, const RepoUse *use) {
    buf_clear(&roster->text);
    buf_add_lower(&roster->text, str_before(use->repo, '/'));
    return buf_str(&roster->text);
}

static bool is_in_upstream(const RepoUse *use) { return !use->in_fork && !use->is_contested; }

/* Anyone can write a merge or an owner file. So who someone is, is taken only from the owner in whose repositories they
 * have most commits, or from a repository with backing. */
static void add_memberships(Roster *roster, const Json *link, uint32_t person) {
    Tally by_owner = {0};
    int64_t most = 0;
    JSON_EACH(item, json_get(link, "uses")) {
        const RepoUse use = repo_use_read(item);
        tally_add(&by_owner, owner_of(roster, &use), use.commits);
        most = MAX(most, tally_amount(&by_owner, owner_of(roster, &use)));
    }
    JSON_EACH(item, json_get(link, "uses")) {
        const RepoUse use = repo_use_read(item);
        const bool is_home = tally_amount(&by_owner, owner_of(roster, &use)) == most;
        const Membership membership = {
            .repo = strset_add(&roster->repos, use.repo),
            .person = person,
            .commits = (uint32_t)use.commits,
            .has_own_work = use.activities > 0,
            .is_trusted = use.backing != BACKING_NONE || (is_home && is_in_upstream(&use)),
        };
        if (use.activities || use.mentions)
            VECTOR_PUSH(roster->memberships, membership);
        add_fork_hints(roster, link, item, &membership);
    }
    tally_free(&by_owner);
}

void roster_learn_link(Roster *roster, const Json *link) {
    if (json_get_flag(link, "bot") || !strset_add_new(&roster->ids, json_get_str(link, "key")))
        return;
    VECTOR_PUSH(roster->people, read_person(roster, link));
    add_memberships(roster, link, (uint32_t)roster->people.count - 1);
}

static int by_repo_then_person(const void *a, const void *b) {
    const Membership *left = a, *right = b;
    return left->repo != right->repo ? COMPARE(left->repo, right->repo) : COMPARE(left->person, right->person);
}

static int by_repo_then_commits(const void *a, const void *b) {
    const Membership *left = a, *right = b;
    return left->repo != right->repo ? COMPARE(left->repo, right->repo) : COMPARE(right->commits, left->commits);
}

static void sum_aliases(Roster *roster) {
    VECTOR_SORT(roster->memberships, by_repo_then_person);
    size_t count = 0;
    VECTOR_EACH(next, roster->memberships) {
        if (!count || by_repo_then_person(&roster->memberships.items[count - 1], next)) {
            roster->memberships.items[count++] = *next;
            continue;
        }
        Membership *total = &roster->memberships.items[count - 1];
        total->commits = (uint32_t)bounded_amount((int64_t)total->commits + next->commits);
        total->has_own_work |= next->has_own_work;
        total->is_trusted |= next->is_trusted;
    }
    roster->memberships.count = count;
}

/* People with equally many commits share the best of their places. */
void roster_close(Roster *roster) {
    sum_aliases(roster);
    VECTOR_SORT(roster->memberships, by_repo_then_commits);
    VECTOR_COVER(roster->author_counts, strset_count(&roster->repos));
    VECTOR_EACH(member, roster->memberships) {
        if (!member->commits)
            continue;
        const uint32_t place = ++roster->author_counts.items[member->repo];
        member->rank = place > 1 && member[-1].commits == member->commits ? member[-1].rank : place;
    }
    VECTOR_SORT(roster->memberships, by_repo_then_person);
}

const Membership *roster_membership(const Roster *roster, uint32_t repo, uint32_t person) {
    if (!roster->memberships.count)
        return NULL;
    return bsearch(&(Membership){repo, person}, roster->memberships.items, roster->memberships.count,
                   sizeof(Membership), by_repo_then_person);
}

void roster_free(Roster *roster) {
    strset_free(&roster->ids);
    strset_free(&roster->repos);
    strset_free(&roster->logins);
    VECTOR_FREE(roster->is_known_login);
    VECTOR_FREE(roster->people);
    VECTOR_FREE(roster->clues);
    VECTOR_FREE(roster->memberships);
    VECTOR_FREE(roster->author_counts);
    VECTOR_FREE(roster->hints);
    arena_free(&roster->arena);
    arena_free(&roster->scratch);
    buf_free(&roster->text);
}
