#include "dedupe/upstream.h"

#include "common/base/strset.h"
#include "common/vocab/weights.h"

static const char *const LINEAGE_NAMES[] = {[LINEAGE_UPSTREAM] = "",
                                            [LINEAGE_LIKELY_UPSTREAM] = "likely upstream",
                                            [LINEAGE_LIKELY_FORK] = "likely fork",
                                            [LINEAGE_FORK] = "fork"};

/* It holds the history that the others share, and nothing more. So nobody can have added their own word to it. */
static bool is_base(const ForkFacts *repo) { return repo->continuation.has_base && !repo->continuation.later_commits; }

static bool is_personal_fork(const ForkFacts *repo) {
    const Continuation *later = &repo->continuation;
    return later->later_commits && later->owners_commits == later->later_commits;
}

static bool has_newcomer_as_owner(const ForkFacts *repo) { return repo->continuation.has_newcomer_as_owner; }

static bool is_continued_by_regulars(const ForkFacts *repo) {
    return repo->continuation.has_main_author || repo->continuation.regulars > 1;
}

static int64_t telling_stars(const ForkFacts *repo) { return repo->stars >= STARS_OF_OUTSIDE_USE ? repo->stars : 0; }

static int first_difference(const int *orders, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* Both are positive if `a` is likelier the upstream. This one goes by what a fork cannot write to its own gain. */
static int compare_facts(const ForkFacts *a, const ForkFacts *b) {
    const int orders[] = {
        COMPARE(b->is_declared_fork, a->is_declared_fork),
        COMPARE(a->is_parent, b->is_parent),
        COMPARE(telling_stars(a), telling_stars(b)),
        COMPARE(a->is_vouched, b->is_vouched),
        COMPARE(a->is_self_named && is_base(a), b->is_self_named && is_base(b)),
        COMPARE(is_personal_fork(b), is_personal_fork(a)),
    };
    return first_difference(orders, COUNT_OF(orders));
}

static int compare_signs(const ForkFacts *a, const ForkFacts *b) {
    const Continuation *left = &a->continuation, *right = &b->continuation;
    const int orders[] = {
        compare_facts(a, b),
        COMPARE(has_newcomer_as_owner(b), has_newcomer_as_owner(a)),
        COMPARE(a->is_self_named, b->is_self_named),
        COMPARE(a->has_owner, b->has_owner),
        COMPARE(is_continued_by_regulars(a), is_continued_by_regulars(b)),
        COMPARE(is_base(a), is_base(b)),
        COMPARE(left->regulars, right->regulars),
        COMPARE(left->regulars_commits, right->regulars_commits),
        COMPARE(right->later_commits, left->later_commits),
        COMPARE(a->stars, b->stars),
        COMPARE(a->has_history, b->has_history),
    };
    return first_difference(orders, COUNT_OF(orders));
}

/* Between two histories the first name decides, so that all their commits go to one. */
static int least_likely_first(const void *a, const void *b) {
    const ForkFacts *left = *(const ForkFacts *const *)a, *right = *(const ForkFacts *const *)b;
    const int order = compare_signs(left, right);
    return order || !left->has_history ? order : COMPARE(right, left);
}

static void set_ranks(ForkFacts *repos, size_t count) {
    ForkFacts **sorted = allocate_zeroed(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &repos[i];
    qsort(sorted, count, sizeof *sorted, least_likely_first);
    for (size_t i = 1; i < count; i++)
        sorted[i]->rank = sorted[i - 1]->rank + (least_likely_first(&sorted[i - 1], &sorted[i]) != 0);
    free(sorted);
}

static bool links_to(const ForkFacts *repo, const ForkFacts *other) {
    Str rest = repo->namesakes;
    for (Str name; str_split(&rest, '"', &name);)
        if (str_equal(name, other->name))
            return true;
    return false;
}

void rank_upstreams(ForkFacts *repos, size_t count) {
    if (!count)
        return;
    set_ranks(repos, count);
    ForkFacts **upstreams = allocate_zeroed(count, sizeof *upstreams);
    for (ForkFacts *repo = repos; repo < repos + count; repo++)
        if (!upstreams[repo->project] || repo->rank > upstreams[repo->project]->rank)
            upstreams[repo->project] = repo;
    for (ForkFacts *repo = repos; repo < repos + count; repo++) {
        ForkFacts *upstream = upstreams[repo->project];
        if (repo == upstream)
            continue;
        const bool is_sure = compare_facts(upstream, repo) > 0 || links_to(repo, upstream);
        repo->lineage = is_sure ? LINEAGE_FORK : LINEAGE_LIKELY_FORK;
        if (!is_sure && repo->has_history && !is_base(upstream))
            upstream->lineage = LINEAGE_LIKELY_UPSTREAM;
    }
    free(upstreams);
}

void fork_facts_write(Buf *out, const ForkFacts *facts) {
    json_put_int(out, "rank", facts->rank);
    json_put_str(out, "lineage", str_of(LINEAGE_NAMES[facts->lineage]));
    json_put_flag(out, "is_base", is_base(facts));
    if (facts->is_vouched)
        backing_write(out, BACKING_VOUCHED);
    else if (telling_stars(facts))
        backing_write(out, BACKING_OUTSIDE_USE);
}

Lineage lineage_read(const Json *repo) {
    for (Lineage lineage = 0; lineage < COUNT_OF(LINEAGE_NAMES); lineage++)
        if (str_is(json_get_str(repo, "lineage"), LINEAGE_NAMES[lineage]))
            return lineage;
    return LINEAGE_UPSTREAM;
}
