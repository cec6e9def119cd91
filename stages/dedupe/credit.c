#include "dedupe/credit.h"

#include "common/base/date.h"
#include "common/vocab/addresses.h"
#include "dedupe/backing.h"
#include "dedupe/link/bots.h"
#include "dedupe/link/names.h"

/* What supports a piece of work, from the weakest. */
typedef enum { SUPPORT_NONE, SUPPORT_BUILT_ON, SUPPORT_OUTSIDE_USE, SUPPORT_VOUCHED } Support;

static Str id_text(const DeveloperId *id) { return (Str){id->hex, sizeof id->hex}; }

static void offer_leader(Leaders *leaders, const DeveloperId *id, int64_t value) {
    const bool is_first = str_equal(id_text(id), id_text(&leaders->first));
    if (value > leaders->values[0]) {
        leaders->values[1] = is_first ? leaders->values[1] : leaders->values[0];
        leaders->values[0] = value;
        leaders->first = *id;
    } else if (!is_first) {
        leaders->values[1] = MAX(leaders->values[1], value);
    }
}

/* Without a developer, it is how far two people have come. */
static int64_t best_of_others(const Leaders *leaders, Str developer) {
    const bool skips_first = !developer.length || str_equal(developer, id_text(&leaders->first));
    return leaders->values[skips_first ? 1 : 0];
}

void judge_learn_link(Judge *judge, const Json *link) {
    KnownDeveloper developer = {.is_bot = json_get_flag(link, "bot")};
    const Str text = str_head(json_get_str(link, "key"), sizeof developer.id.hex);
    memset(developer.id.hex, '0', sizeof developer.id.hex);
    for (size_t i = 0; i < text.length; i++)
        developer.id.hex[i] = (char)(is_alphanumeric(text.data[i]) ? text.data[i] : '0');
    JSON_EACH(alias, json_get(link, "aliases")) {
        const uint32_t number = strset_add(&judge->alias_keys, json_get_str(alias, "key"));
        VECTOR_COVER(judge->developer_of_alias, number);
        judge->developer_of_alias.items[number] = developer;
    }
    JSON_EACH(reach, developer.is_bot ? NULL : json_get(link, "reach")) {
        const uint32_t repo = strset_add(&judge->repos, json_get_str(reach, "repo"));
        VECTOR_COVER(judge->builders, repo);
        offer_leader(&judge->builders.items[repo].by_depth, &developer.id, json_get_int(reach, "depth"));
        offer_leader(&judge->builders.items[repo].by_time, &developer.id, json_get_int(reach, "time"));
    }
}

const KnownDeveloper *judge_developer_of(const Judge *judge, Str alias_key) {
    const uint32_t number = strset_find(&judge->alias_keys, alias_key);
    return number == NO_ID ? NULL : &judge->developer_of_alias.items[number];
}

static const KnownDeveloper *developer_named(const Judge *judge, const Json *work, const char *key) {
    const Identity identity = identity_read(json_get(work, key));
    const AliasKey alias = alias_key_of(&identity, json_get_str(work, "project"));
    return judge_developer_of(judge, alias_key_text(&alias));
}

/* Anyone can back-date a commit, so the date decides only where its place in the history is unknown. */
static bool is_built_on_in(const Judge *judge, Str repo, const Json *work, Str developer) {
    const uint32_t number = strset_find(&judge->repos, repo);
    if (number == NO_ID)
        return false;
    const Builders *builders = &judge->builders.items[number];
    const int64_t depth = json_get_int(work, "depth");
    if (depth > 0)
        return depth <= best_of_others(&builders->by_depth, developer);
    Moment moment;
    return moment_parse(json_get_str(work, "date"), &moment) &&
           moment.seconds <= best_of_others(&builders->by_time, developer);
}

static bool have_unrelated_full_names(const Identity *a, const Identity *b) {
    Buf left = {0}, right = {0};
    bool is_relayed = false;
    bool are_unrelated = fold_name(&left, identity_name(a), &is_relayed) == NAME_FULL &&
                         fold_name(&right, identity_name(b), &is_relayed) == NAME_FULL;
    if (are_unrelated) {
        const PersonName first = name_parts(buf_str(&left)), second = name_parts(buf_str(&right));
        are_unrelated = !names_related(&first, &second);
    }
    buf_free(&left);
    buf_free(&right);
    return are_unrelated;
}

/* A committer who has written nothing is no alias, and has to be told from the author by name. */
static bool is_applied_by_other(const Judge *judge, const Json *work, Str developer) {
    if (!json_get(work, "committer"))
        return false;
    const Identity author = identity_read(json_get(work, "actor")),
                   committer = identity_read(json_get(work, "committer"));
    if (address_kind(identity_address(&committer)) != ADDRESS_PERSONAL ||
        str_equal(identity_address(&author), identity_address(&committer)))
        return false;
    const KnownDeveloper *known = developer_named(judge, work, "committer");
    if (known)
        return !known->is_bot && !str_equal(developer, id_text(&known->id));
    return have_unrelated_full_names(&author, &committer) && !is_bot(&committer, NULL);
}

/* `work` is an activity, or an item of its `copies`. */
static Support support_of(const Judge *judge, const Json *work, Str developer) {
    const Backing backing = backing_read(work);
    if (backing != BACKING_NONE)
        return backing == BACKING_VOUCHED ? SUPPORT_VOUCHED : SUPPORT_OUTSIDE_USE;
    bool is_built_on = is_built_on_in(judge, json_get_str(work, "repo"), work, developer);
    JSON_EACH(repo, json_get(work, "also_in"))
        is_built_on = is_built_on || is_built_on_in(judge, json_str(repo), work, developer);
    return is_built_on || is_applied_by_other(judge, work, developer) ? SUPPORT_BUILT_ON : SUPPORT_NONE;
}

typedef struct {
    const Json *json;
    const KnownDeveloper *author; /* NULL for a bot, or if no link lists them */
    Support support;
} Claimant;

static Claimant claimant_of(const Judge *judge, const Json *copy) {
    const KnownDeveloper *author = developer_named(judge, copy, "actor");
    if (!author || author->is_bot)
        return (Claimant){copy};
    return (Claimant){copy, author, support_of(judge, copy, id_text(&author->id))};
}

/* Of one person's two copies, the one that is worth more to them earns. */
static bool is_worth_more(const Claimant *a, const Claimant *b) {
    int order = COMPARE(json_get_int(a->json, "points"), json_get_int(b->json, "points"));
    if (!order)
        order = COMPARE(a->support, b->support);
    if (!order)
        order = COMPARE(json_get_int(a->json, "skill_points"), json_get_int(b->json, "skill_points"));
    return order ? order > 0 : str_compare(json_get_str(a->json, "repo"), json_get_str(b->json, "repo")) < 0;
}

/* Dates can be trusted where the user vouches for both repositories. */
static int compare_claims(const Claimant *a, const Claimant *b) {
    if (a->support != SUPPORT_VOUCHED || b->support != SUPPORT_VOUCHED)
        return COMPARE(a->support, b->support);
    Moment left = {0}, right = {0};
    moment_parse(json_get_str(a->json, "date"), &left);
    moment_parse(json_get_str(b->json, "date"), &right);
    return COMPARE(right.seconds, left.seconds);
}

/* The first of `copies` is the activity's own commit. */
static Credit judge_copies(const Judge *judge, const Json *copies, Credit credit) {
    Claimant own = claimant_of(judge, json_first(copies));
    VECTOR(Claimant) others = {0};
    Support own_best = own.support;
    JSON_EACH(copy, own.author ? copies : NULL) {
        const Claimant rival = claimant_of(judge, copy);
        if (copy == own.json || !rival.author)
            continue;
        if (!str_equal(id_text(&rival.author->id), id_text(&own.author->id))) {
            VECTOR_PUSH(others, rival);
            continue;
        }
        credit.is_repeat |= is_worth_more(&rival, &own);
        own_best = MAX(own_best, rival.support);
    }
    own.support = own_best;
    credit.is_corroborated |= own_best != SUPPORT_NONE;
    VECTOR_EACH(other, others) {
        const int order = compare_claims(&own, other);
        credit.is_repeat |= order < 0;
        credit.is_corroborated &= order > 0;
    }
    VECTOR_FREE(others);
    return credit;
}

static bool is_corroborated(const Judge *judge, const Json *activity, ActivityKind kind, Str developer) {
    if (ACTIVITY_KINDS[kind].is_on_site)
        return json_get_int(activity, "votes") > 0 || json_get_flag(activity, "accepted");
    /* A trailer is its author's own word, so their later commits alone do not bear it out. */
    if (activity_is_trailer(activity, kind))
        return support_of(judge, activity, NO_STR) != SUPPORT_NONE;
    return kind == ACTIVITY_REVIEW || json_get_flag(activity, "approved") ||
           support_of(judge, activity, developer) != SUPPORT_NONE;
}

Credit judge_activity(const Judge *judge, const Json *activity, ActivityKind kind, Str developer) {
    const Credit credit = {json_get_flag(activity, "repeat"), is_corroborated(judge, activity, kind, developer)};
    return json_get(activity, "copies") ? judge_copies(judge, json_get(activity, "copies"), credit) : credit;
}

void judge_free(Judge *judge) {
    strset_free(&judge->alias_keys);
    strset_free(&judge->repos);
    VECTOR_FREE(judge->developer_of_alias);
    VECTOR_FREE(judge->builders);
}
