#include "dedupe/alias_summary.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "common/record/report.h"

/* The first in byte order are kept, so that the result does not depend on the order of the input. */
enum { MOST_REPOS = 5000 };

RepoUse repo_use_read(const Json *item) {
    return (RepoUse){
        .repo = json_get_str(item, "repo"),
        .project = str_or(json_get_str(item, "project"), json_get_str(item, "repo")),
        .backing = backing_read(item),
        .in_fork = json_get_flag(item, "in_fork"),
        .commits = bounded_amount(json_get_int(item, "commits")),
        .activities = bounded_amount(json_get_int(item, "activities")),
        .mentions = bounded_amount(json_get_int(item, "mentions")),
        .is_contested = json_get_flag(item, "contested"),
        .depth = json_get_int(item, "depth"),
        .time = json_get_int(item, "time"),
    };
}

static int compare_uses(const RepoUse *a, const RepoUse *b) {
    const int order = str_compare(a->repo, b->repo);
    return order ? order : COMPARE(a->is_contested, b->is_contested);
}

static RepoSummary *find_or_add_repo(AliasSummary *summary, Arena *arena, const RepoUse *use) {
    size_t low = 0;
    for (size_t high = summary->repos.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = compare_uses(use, &summary->repos.items[middle].use);
        if (!order)
            return &summary->repos.items[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    count_other("surplus_repos", summary->repos.count == MOST_REPOS);
    if (low == MOST_REPOS)
        return NULL;
    if (summary->repos.count == MOST_REPOS) {
        summary->repos.count--;
        VECTOR_FREE(summary->repos.items[summary->repos.count].notes);
    }
    VECTOR_PUSH(summary->repos, (RepoSummary){0});
    RepoSummary *added = &summary->repos.items[low];
    memmove(added + 1, added, (summary->repos.count - 1 - low) * sizeof *added);
    *added =
        (RepoSummary){{str_copy(arena, use->repo), str_copy(arena, use->project), .is_contested = use->is_contested}};
    return added;
}

RepoSummary *summary_add_use(AliasSummary *summary, Arena *arena, const RepoUse *use) {
    RepoSummary *repo = use->repo.length ? find_or_add_repo(summary, arena, use) : NULL;
    if (!repo)
        return NULL;
    RepoUse *total = &repo->use;
    total->backing = MAX(total->backing, use->backing);
    total->in_fork |= use->in_fork;
    total->commits += use->commits;
    total->activities += use->activities;
    total->mentions += use->mentions;
    total->depth = MAX(total->depth, use->depth);
    total->time = MAX(total->time, use->time);
    return repo;
}

void summary_add_time(AliasSummary *summary, int64_t first, int64_t last) {
    if (first && (!summary->first || first < summary->first))
        summary->first = first;
    summary->last = MAX(summary->last, last);
}

void summary_add_record(AliasSummary *summary, Arena *arena, const Json *alias) {
    if (!summary->identity.length)
        summary->identity = str_copy(arena, str_or(json_source(json_get(alias, "identity")), STR("{}")));
    summary_add_time(summary, json_get_int(alias, "first"), json_get_int(alias, "last"));
    summary->commits += bounded_amount(json_get_int(alias, "commits"));
    summary->activities += bounded_amount(json_get_int(alias, "activities"));
    summary->hours |= json_get_int(alias, "hours");
    summary->zones |= json_get_int(alias, "zones");
    notes_read(&summary->notes, arena, alias);
    JSON_EACH(item, json_get(alias, "repos")) {
        const RepoUse use = repo_use_read(item);
        RepoSummary *repo = summary_add_use(summary, arena, &use);
        if (repo)
            notes_read(&repo->notes, arena, item);
    }
}

static void write_repo(Buf *out, const RepoSummary *repo) {
    const RepoUse *use = &repo->use;
    json_open_object(out, NULL);
    json_write_str(out, "repo", use->repo);
    if (!str_equal(use->project, use->repo))
        json_put_str(out, "project", use->project);
    backing_write(out, use->backing);
    json_put_flag(out, "in_fork", use->in_fork);
    json_put_int(out, "commits", use->commits);
    json_put_int(out, "activities", use->activities);
    json_put_int(out, "mentions", use->mentions);
    json_put_flag(out, "contested", use->is_contested);
    json_put_int(out, "depth", use->depth);
    json_put_int(out, "time", use->time);
    notes_write(out, &repo->notes);
    json_close_object(out);
}

void summary_write(Buf *out, Str key, const AliasSummary *summary) {
    json_open_record(out, "alias");
    json_write_str(out, "key", key);
    json_write_source(out, "identity", summary->identity);
    json_put_int(out, "first", summary->first);
    json_put_int(out, "last", summary->last);
    json_put_int(out, "commits", summary->commits);
    json_put_int(out, "activities", summary->activities);
    json_put_int(out, "hours", summary->hours);
    json_put_int(out, "zones", summary->zones);
    notes_write(out, &summary->notes);
    const size_t mark = json_open_array(out, "repos");
    VECTOR_EACH(repo, summary->repos)
        write_repo(out, repo);
    json_close_or_drop(out, mark);
    json_close_object(out);
}

void summary_free(AliasSummary *summary) {
    VECTOR_EACH(repo, summary->repos)
        VECTOR_FREE(repo->notes);
    VECTOR_FREE(summary->repos);
    VECTOR_FREE(summary->notes);
    *summary = (AliasSummary){0};
}
