#include "dedupe/people/teamwork.h"

#include "common/base/json_writer.h"
#include "dedupe/people/logins.h"

enum { MOST_COLLEAGUES_PER_MONTH = 100 };

static const struct {
    const char *key;
    InteractionKind kind;
    bool is_received;
} SIGN_LISTS[SIGN_LIST_COUNT] = {
    {"merged", INTERACTION_MERGED},
    {"committed", INTERACTION_COMMITTED},
    {"squashed", INTERACTION_SQUASHED},
    {"had_merged", INTERACTION_MERGED, .is_received = true},
    {"had_committed", INTERACTION_COMMITTED, .is_received = true},
};

void teamwork_prepare(Teamwork *teamwork, Repos *repos) {
    roster_close(&teamwork->roster);
    listings_find(&teamwork->listings, &teamwork->roster, repos);
}

void teamwork_start_developer(Teamwork *teamwork, Str id) { teamwork->person = strset_find(&teamwork->roster.ids, id); }

static bool has_own_work(const Roster *roster, uint32_t repo, uint32_t person) {
    const Membership *member = roster_membership(roster, repo, person);
    return member && member->has_own_work;
}

/* A trailer or a committer line can name anyone, so both must also have worked in that repository. */
void teamwork_add(Teamwork *teamwork, const Json *interaction, Str other_id) {
    const Roster *roster = &teamwork->roster;
    const uint32_t repo = strset_find(&roster->repos, json_get_str(interaction, "repo")),
                   other = strset_find(&roster->ids, other_id);
    const InteractionKind kind = interaction_kind_of(interaction);
    if (kind == INTERACTION_KIND_COUNT || other == teamwork->person || !has_own_work(roster, repo, other) ||
        !has_own_work(roster, repo, teamwork->person))
        return;
    const Encounter encounter = {other, repo, kind, json_get_flag(interaction, "received"),
                                 MAX(0, day_of_text(json_get_str(interaction, "date")))};
    const Sign sign = {encounter.day, colleagues_add(&teamwork->colleagues, roster, &encounter)};
    for (size_t list = 0; sign.day && list < SIGN_LIST_COUNT; list++)
        if (SIGN_LISTS[list].kind == kind && SIGN_LISTS[list].is_received == encounter.is_received)
            VECTOR_PUSH(teamwork->signs[list], sign);
}

static int by_month_then_colleague(const void *a, const void *b) {
    const Sign *left = a, *right = b;
    const int order = COMPARE(month_of_day(left->day), month_of_day(right->day));
    return order ? order : COMPARE(left->colleague, right->colleague);
}

static void write_month(Buf *out, const Sign *signs, size_t count) {
    Day first = signs->day;
    for (size_t i = 0; i < count; i++)
        first = MIN(first, signs[i].day);
    json_open_array(out, NULL);
    json_write_int(out, NULL, first);
    json_write_int(out, NULL, (int64_t)count);
    for (size_t i = 0, written = 0; i < count && written < MOST_COLLEAGUES_PER_MONTH; i++) {
        if (i && signs[i].colleague == signs[i - 1].colleague)
            continue;
        json_write_int(out, NULL, signs[i].colleague);
        written++;
    }
    json_close_array(out);
}

static void write_signs(Buf *out, const char *key, Signs *signs) {
    VECTOR_SORT(*signs, by_month_then_colleague);
    const size_t mark = json_open_array(out, key);
    for (size_t start = 0, end = 0; start < signs->count; start = end) {
        while (end < signs->count && month_of_day(signs->items[end].day) == month_of_day(signs->items[start].day))
            end++;
        write_month(out, signs->items + start, end - start);
    }
    json_close_or_drop(out, mark);
    signs->count = 0;
}

void teamwork_end_repo(Buf *out, Teamwork *teamwork, Str repo) {
    const Roster *roster = &teamwork->roster;
    const Membership *member = roster_membership(roster, strset_find(&roster->repos, repo), teamwork->person);
    for (size_t list = 0; list < SIGN_LIST_COUNT; list++)
        write_signs(out, SIGN_LISTS[list].key, &teamwork->signs[list]);
    if (!member)
        return;
    json_put_int(out, "rank", member->rank);
    json_put_int(out, "repo_authors", roster->author_counts.items[member->repo]);
    listings_write(out, &teamwork->listings, member);
}

void teamwork_end_developer(Buf *out, Teamwork *teamwork, Repos *repos) {
    write_inferred_login(out, &teamwork->roster, teamwork->person, repos);
    colleagues_write(out, &teamwork->colleagues, &teamwork->roster);
}

void teamwork_free(Teamwork *teamwork) {
    roster_free(&teamwork->roster);
    listings_free(&teamwork->listings);
    colleagues_free(&teamwork->colleagues);
    for (size_t list = 0; list < SIGN_LIST_COUNT; list++)
        VECTOR_FREE(teamwork->signs[list]);
}
