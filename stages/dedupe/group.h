/* The records that share a key in a Sorter, parsed and held together, and the merging of copies among them.
 * A Group owns its memory; what it holds lasts until the next group_read. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_GROUP_H
#define SKILLMILL_DEDUPE_GROUP_H

#include "common/base/sorter.h"
#include "common/record/activity_kinds.h"
#include "dedupe/repos.h"

typedef struct {
    const Json *json;
    Str line;
    ActivityKind kind;
    Str which; /* what tells activities of one kind apart within the group */
    Repo repo;
    int trust;
} Copy;

typedef struct {
    Buf key, next_key, next_line, text;
    bool has_next;
    VECTOR(Copy) copies; /* sorted so that copies of one activity stand together, the most trusted first */
    VECTOR(JsonParser) parsers;
    StrSet seen;
    Arena arena;
} Group;

/* Those of no kind at all for a `person` record. */
static inline ActivityKindFacts kind_facts(const Copy *copy) {
    return copy->kind < ACTIVITY_KIND_COUNT ? ACTIVITY_KINDS[copy->kind] : (ActivityKindFacts){0};
}

/* False at the end. Lines that are the same bytes are read once. */
bool group_read(Group *group, Sorter *sorter, Repos *repos);
/* How many copies, from `first` on, are of the same activity. */
size_t group_run(const Group *group, size_t first);
/* Opens a record in `out` with the copies merged field by field. Members named in `except` are left to the caller. */
void group_merge(Group *group, Buf *out, const Copy *copies, size_t count, const char *const *except);
/* The member from the most trusted of the copies that has it. */
const Json *member_of_copies(const Copy *copies, size_t count, const char *key);
/* The points of all the skills in a `work`. */
int64_t skill_points_of(const Json *work);
void group_free(Group *group);

#endif
