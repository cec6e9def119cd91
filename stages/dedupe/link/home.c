#include "dedupe/link/home.h"

/* Work elsewhere matters from a tenth of the whole, or from this many activities. */
enum { SHARE_THAT_MATTERS = 10, ACTIVITIES_THAT_MATTER = 10 };
enum { VOUCHED_OWNER = 1, STANDING_SHIFT = 28 };

static uint64_t owner_of(Home *home, const RepoUse *use) {
    if (use->backing == BACKING_VOUCHED)
        return VOUCHED_OWNER;
    buf_clear(&home->text);
    buf_add_lower(&home->text, str_before(use->repo, '/'));
    if (use->is_contested)
        buf_add_byte(&home->text, '/');
    return MAX(str_hash(buf_str(&home->text)), VOUCHED_OWNER + 1);
}

static bool is_more_at_home(const RepoUse *a, const RepoUse *b) {
    int order = COMPARE(a->activities > 0, b->activities > 0);
    if (!order)
        order = COMPARE(a->commits > 0, b->commits > 0);
    if (!order)
        order = COMPARE(a->backing, b->backing);
    if (!order)
        order = COMPARE(b->in_fork || b->is_contested, a->in_fork || a->is_contested);
    if (!order)
        order = COMPARE(a->commits, b->commits);
    if (!order)
        order = COMPARE(a->activities, b->activities);
    return order ? order > 0 : a->mentions > b->mentions;
}

/* NULL if it was used in none. */
static const RepoUse *main_repo(const Home *home) {
    const RepoUse *best = NULL;
    VECTOR_EACH(repo, home->repos)
        if ((repo->use.activities || repo->use.mentions) && (!best || is_more_at_home(&repo->use, best)))
            best = &repo->use;
    return best;
}

static void add_notes(StrList *notes, const Json *object, NoteKind kind) {
    JSON_EACH(text, json_get(object, note_list_name(kind)))
        VECTOR_PUSH(*notes, json_str(text));
}

static void gather_notes(Home *home, const Json *alias) {
    for (NoteKind kind = 0; kind < NOTE_COUNT; kind++) {
        StrList *notes = &home->notes[kind];
        notes->count = 0;
        if (!note_is_local(kind) || home->owner == NO_HOME) {
            add_notes(notes, alias, kind);
            continue;
        }
        VECTOR_EACH(repo, home->repos)
            if (repo->is_home)
                add_notes(notes, repo->json, kind);
        str_list_sort_unique(notes);
    }
}

static bool gives_same_name(const Home *home, const HomeRepo *repo) {
    const Str name = json_str(json_first(json_get(repo->json, note_list_name(NOTE_MAPPED_NAME))));
    return name.length && str_equal(name, home_note(home, NOTE_MAPPED_NAME));
}

/* A repository with less backing than the home has no say, and one whose mailmap agrees has no objection. */
static void weigh(Home *home, const RepoUse *main) {
    const Backing backing = main->backing;
    int64_t here = 0, elsewhere = 0, commits = 0;
    VECTOR_EACH(repo, home->repos) {
        const int64_t work = home->is_mention ? repo->use.mentions : repo->use.activities;
        if (repo->is_home) {
            here += work;
            commits += repo->use.commits;
        } else if (repo->use.backing >= backing && !gives_same_name(home, repo)) {
            elsewhere += work;
        }
    }
    home->is_shared = elsewhere >= ACTIVITIES_THAT_MATTER || elsewhere * SHARE_THAT_MATTERS >= here + elsewhere;
    const uint32_t standing = (uint32_t)backing * 2 + !(main->in_fork || main->is_contested);
    if (commits)
        home->weight = standing << STANDING_SHIFT | (uint32_t)MIN(commits, (1 << STANDING_SHIFT) - 1);
}

void home_find(Home *home, const Json *alias) {
    home->repos.count = 0;
    JSON_EACH(item, json_get(alias, "repos"))
        VECTOR_PUSH(home->repos, (HomeRepo){repo_use_read(item), item});
    /* An older release listed only the projects. */
    if (!home->repos.count)
        JSON_EACH(project, json_get(alias, note_list_name(NOTE_PROJECT)))
            VECTOR_PUSH(home->repos, (HomeRepo){{json_str(project), json_str(project)}});
    const RepoUse *main = main_repo(home);
    home->owner = main ? owner_of(home, main) : NO_HOME;
    home->is_mention = main && !main->activities;
    home->is_in_fork = main && main->in_fork;
    home->is_shared = false;
    home->weight = 0;
    VECTOR_EACH(repo, home->repos)
        repo->is_home = !main || owner_of(home, &repo->use) == home->owner;
    gather_notes(home, alias);
    if (main)
        weigh(home, main);
}

void home_free(Home *home) {
    for (NoteKind kind = 0; kind < NOTE_COUNT; kind++)
        VECTOR_FREE(home->notes[kind]);
    VECTOR_FREE(home->repos);
    buf_free(&home->text);
}
