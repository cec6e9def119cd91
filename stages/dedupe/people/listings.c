#include "dedupe/people/listings.h"

#include "common/base/json_writer.h"
#include "dedupe/people/logins.h"

enum { FILES_SHOWN = 3 };

typedef struct {
    uint64_t clue;
    const Membership *member; /* NULL if it fits several people */
} Known;

/* The people of one repository, by their clues. */
typedef struct {
    Roster *roster;
    VECTOR(Known) known;
} Directory;

static int by_clue(const void *a, const void *b) { return COMPARE(((const Known *)a)->clue, ((const Known *)b)->clue); }

static void fill_directory(Directory *directory, const Membership *members, size_t count) {
    Roster *roster = directory->roster;
    directory->known.count = 0;
    for (const Membership *member = members; member < members + count; member++) {
        const RosterPerson *person = &roster->people.items[member->person];
        for (uint32_t i = 0; i < person->clue_count; i++)
            VECTOR_PUSH(directory->known, (Known){roster->clues.items[person->first_clue + i], member});
        if (person->inferred)
            VECTOR_PUSH(directory->known, (Known){roster_clue(roster, CLUE_LOGIN, person->inferred->spelling), member});
    }
    VECTOR_SORT(directory->known, by_clue);
    size_t kept = 0;
    VECTOR_EACH(next, directory->known) {
        if (!kept || directory->known.items[kept - 1].clue != next->clue)
            directory->known.items[kept++] = *next;
        else if (directory->known.items[kept - 1].member != next->member)
            directory->known.items[kept - 1].member = NULL;
    }
    directory->known.count = kept;
}

static const Membership *only_one_with(Directory *directory, ClueKind kind, Str text) {
    const Known wanted = {roster_clue(directory->roster, kind, text)};
    const Known *found = wanted.clue && directory->known.count
                             ? bsearch(&wanted, directory->known.items, directory->known.count, sizeof wanted, by_clue)
                             : NULL;
    return found ? found->member : NULL;
}

/* A name is the weakest clue, and is overruled by a login other than the entry's. */
static const Membership *member_meant(Directory *directory, const Identity *entry) {
    const Membership *member = only_one_with(directory, CLUE_ADDRESS, entry->email);
    if (!member)
        member = only_one_with(directory, CLUE_LOGIN, entry->login);
    if (member)
        return member;
    member = only_one_with(directory, CLUE_NAME, entry->name);
    return member && entry->login.length && directory->roster->people.items[member->person].has_login ? NULL : member;
}

typedef void (*EntryHandler)(Listings *listings, Roster *roster, const Membership *member, const Json *entry);

static void match_entries(Listings *listings, Roster *roster, Repos *repos, EntryHandler handle) {
    Directory directory = {roster};
    JsonParser parser = {0};
    const Membership *members = roster->memberships.items;
    for (size_t start = 0, end = 0; start < roster->memberships.count; start = end) {
        while (end < roster->memberships.count && members[end].repo == members[start].repo)
            end++;
        const Str owners = repos_find(repos, strset_at(&roster->repos, members[start].repo), 0).owners;
        if (!owners.length)
            continue;
        fill_directory(&directory, members + start, end - start);
        JSON_EACH(entry, json_parse_own(&parser, owners)) {
            const Identity identity = identity_read(entry);
            const Membership *member = member_meant(&directory, &identity);
            if (member && json_get_str(entry, "path").length)
                handle(listings, roster, member, entry);
        }
    }
    VECTOR_FREE(directory.known);
    json_parser_free(&parser);
}

static void take_login(Listings *listings, Roster *roster, const Membership *member, const Json *entry) {
    (void)listings;
    add_owner_file_hint(roster, member, entry);
}

static void take_listing(Listings *listings, Roster *roster, const Membership *member, const Json *entry) {
    (void)roster;
    const uint32_t path = strset_add(&listings->paths, json_get_str(entry, "path"));
    VECTOR_PUSH(listings->list, (Listing){member, strset_at(&listings->paths, path), json_get_flag(entry, "former")});
}

static size_t depth_of(Str path) {
    size_t depth = 0;
    for (size_t i = 0; i < path.length; i++)
        depth += path.data[i] == '/';
    return depth;
}

static int by_member_then_path(const void *a, const void *b) {
    const Listing *left = a, *right = b;
    int order = COMPARE(left->member, right->member);
    if (!order)
        order = COMPARE(depth_of(left->path), depth_of(right->path));
    if (!order)
        order = str_compare(left->path, right->path);
    return order ? order : COMPARE(left->is_former, right->is_former);
}

void listings_find(Listings *listings, Roster *roster, Repos *repos) {
    match_entries(listings, roster, repos, take_login);
    infer_logins(roster);
    match_entries(listings, roster, repos, take_listing);
    VECTOR_SORT(listings->list, by_member_then_path);
}

static size_t first_listing_of(const Listings *listings, const Membership *member) {
    size_t low = 0;
    for (size_t high = listings->list.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (listings->list.items[middle].member < member)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Someone whom one file lists both ways has only given up a part. */
void listings_write(Buf *out, const Listings *listings, const Membership *member) {
    StrList present = {0}, former = {0};
    Str last_path = NO_STR;
    for (size_t i = first_listing_of(listings, member);
         i < listings->list.count && listings->list.items[i].member == member; i++) {
        const Listing *listing = &listings->list.items[i];
        StrList *paths = listing->is_former ? &former : &present;
        if (!str_equal(listing->path, last_path) && paths->count < FILES_SHOWN)
            VECTOR_PUSH(*paths, listing->path);
        last_path = listing->path;
    }
    json_put_strs(out, "listed_in", &present);
    json_put_strs(out, "listed_as_former_in", &former);
    VECTOR_FREE(present);
    VECTOR_FREE(former);
}

void listings_free(Listings *listings) {
    VECTOR_FREE(listings->list);
    strset_free(&listings->paths);
}
