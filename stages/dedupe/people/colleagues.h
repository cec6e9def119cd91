/* Counts one developer's interactions with each other person, and names the few with whom they have most.
 * Colleagues own their memory. Zero-initialise them. */
#ifndef SKILLMILL_DEDUPE_COLLEAGUES_H
#define SKILLMILL_DEDUPE_COLLEAGUES_H

#include "dedupe/interactions.h"
#include "dedupe/people/roster.h"

/* An interaction, by the roster's numbers. */
typedef struct {
    uint32_t other, repo;
    InteractionKind kind;
    bool is_received;
    Day day;
} Encounter;

typedef struct {
    Str id, name; /* the roster's */
    int64_t given[INTERACTION_KIND_COUNT], received[INTERACTION_KIND_COUNT], total;
    uint32_t repo, main_repo; /* the one at hand, and the one with most so far */
    int64_t in_repo, in_main_repo;
    Day last;
} Colleague;

typedef struct {
    StrSet ids;
    VECTOR(Colleague) list;
} Colleagues;

/* Takes them repository by repository. Returns the colleague's number, which counts from 0 for each developer. */
uint32_t colleagues_add(Colleagues *colleagues, const Roster *roster, const Encounter *encounter);
/* Writes the member `works_with`, and empties them. */
void colleagues_write(Buf *out, Colleagues *colleagues, const Roster *roster);
void colleagues_free(Colleagues *colleagues);

#endif
