#include "dedupe/shared_history.h"

#include "common/base/input.h"
#include "common/base/strset.h"
#include "common/record/identity.h"
#include "common/vocab/addresses.h"

typedef struct {
    uint64_t commit, author;
    uint32_t repo; /* the caller's entry while it is on disk */
    uint32_t project;
    uint32_t holders; /* how many repositories have the commit */
    uint32_t is_by_owner;
} HeldCommit;

typedef VECTOR(HeldCommit) HeldCommits;

static bool is_name_without_spaces(Str owner, Str name) {
    for (Str word; str_split(&name, ' ', &word); owner = str_from(owner, word.length))
        if (!str_equal_any_case(str_head(owner, word.length), word))
            return false;
    return !owner.length;
}

static bool is_called_like_owner(const Identity *author, Str repo) {
    const Str owner = str_before(repo, '/'), name = identity_name(author);
    const Str spellings[] = {author->login, address_local(identity_address(author)), str_before(name, ' '),
                             str_after_last(name, ' ')};
    bool is_alike = is_name_without_spaces(owner, name);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        is_alike |= str_equal_any_case(spellings[i], owner);
    return is_alike && owner.length;
}

void shared_history_add(SharedHistory *history, uint32_t entry, const Json *commit) {
    const Identity author = identity_read(json_get(commit, "actor"));
    const HeldCommit held = {
        .commit = str_hash(json_get_str(commit, "commit")),
        .author = str_hash(str_or(identity_address(&author), author.name)),
        .repo = entry,
        .is_by_owner = is_called_like_owner(&author, json_get_str(commit, "repo")),
    };
    if (!history->commits.output)
        history->commits = spool_new();
    output_write(history->commits.output, (Str){(const char *)&held, sizeof held});
}

static HeldCommits read_back(SharedHistory *history, const RepoPlace *places) {
    HeldCommits commits = {0};
    Input *input = spool_read(&history->commits);
    HeldCommit held;
    for (Str bytes; (bytes = input_peek(input, sizeof held)).length >= sizeof held; input_skip(input, sizeof held)) {
        memcpy(&held, bytes.data, sizeof held);
        held.project = places[held.repo].project;
        held.repo = places[held.repo].repo;
        if (held.project != NO_ID)
            VECTOR_PUSH(commits, held);
    }
    spool_close(input);
    return commits;
}

static int by_project_then_commit(const void *a, const void *b) {
    const HeldCommit *left = a, *right = b;
    if (left->project != right->project)
        return COMPARE(left->project, right->project);
    return left->commit != right->commit ? COMPARE(left->commit, right->commit) : COMPARE(left->repo, right->repo);
}

static int by_author_then_repo(const void *a, const void *b) {
    const HeldCommit *left = a, *right = b;
    return left->author != right->author ? COMPARE(left->author, right->author) : COMPARE(left->repo, right->repo);
}

/* A repository may have been given twice. */
static void drop_repeats(HeldCommits *commits) {
    size_t kept = 0;
    VECTOR_EACH(held, *commits)
        if (!kept || by_project_then_commit(&commits->items[kept - 1], held))
            commits->items[kept++] = *held;
    commits->count = kept;
}

/* Returns the most holders that any commit has. */
static uint32_t count_holders(HeldCommit *commits, size_t count) {
    uint32_t most = 0;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && commits[end].commit == commits[start].commit)
            end++;
        for (size_t i = start; i < end; i++)
            commits[i].holders = (uint32_t)(end - start);
        most = MAX(most, commits[start].holders);
    }
    return most;
}

typedef struct {
    const HeldCommit *commits;
    size_t count, in_base;
} Author;

static Author next_author(const HeldCommit *commits, size_t left, uint32_t base_holders) {
    Author author = {commits};
    for (; author.count < left && commits[author.count].author == commits->author; author.count++)
        author.in_base += commits[author.count].holders == base_holders;
    return author;
}

static void add_author(Continuation *continuations, Author author, uint32_t base_holders, bool is_main) {
    uint32_t counted_in = NO_ID;
    for (const HeldCommit *held = author.commits; held < author.commits + author.count; held++) {
        Continuation *repo = &continuations[held->repo];
        repo->has_base |= held->holders == base_holders;
        if (held->holders == base_holders)
            continue;
        repo->later_commits++;
        /* A contributor who works in a fork of their own does not make it the upstream. */
        const bool is_in_own_fork = held->is_by_owner && !is_main;
        repo->owners_commits += is_in_own_fork;
        repo->has_newcomer_as_owner |= is_in_own_fork && !author.in_base;
        if (!author.in_base || is_in_own_fork)
            continue;
        repo->regulars_commits++;
        repo->regulars += counted_in != held->repo;
        repo->has_main_author |= is_main;
        counted_in = held->repo;
    }
}

static void compare_histories(HeldCommit *commits, size_t count, Continuation *continuations) {
    const uint32_t base_holders = count_holders(commits, count);
    if (base_holders < 2)
        return;
    qsort(commits, count, sizeof *commits, by_author_then_repo);
    size_t most_in_base = 0;
    Author author;
    for (size_t done = 0; done < count; done += author.count) {
        author = next_author(commits + done, count - done, base_holders);
        most_in_base = MAX(most_in_base, author.in_base);
    }
    for (size_t done = 0; done < count; done += author.count) {
        author = next_author(commits + done, count - done, base_holders);
        add_author(continuations, author, base_holders, author.in_base == most_in_base);
    }
}

void shared_history_finish(SharedHistory *history, const RepoPlace *places, Continuation *continuations) {
    if (!history->commits.output)
        return;
    HeldCommits commits = read_back(history, places);
    VECTOR_SORT(commits, by_project_then_commit);
    drop_repeats(&commits);
    for (size_t start = 0, end = 0; start < commits.count; start = end) {
        while (end < commits.count && commits.items[end].project == commits.items[start].project)
            end++;
        compare_histories(commits.items + start, end - start, continuations);
    }
    VECTOR_FREE(commits);
}
