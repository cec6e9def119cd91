/* Who has worked in each repository, for the facts that depend on everyone: a rank, a colleague's name, whom an owner
 * file means and whose a fork is. The step "fold" fills it from all the links, even when it folds only some people.
 * Names and addresses are held as hashes, but for the display name. It owns its memory. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_ROSTER_H
#define SKILLMILL_DEDUPE_ROSTER_H

#include "common/record/identity.h"
#include "dedupe/repos.h"

typedef enum { CLUE_ADDRESS, CLUE_LOGIN, CLUE_NAME } ClueKind;

/* A login that the history suggests for someone. */
typedef struct {
    uint32_t person, repo;
    uint32_t login; /* in `logins` */
    Str spelling;
    Str path;      /* of the owner file that gives it; empty for a fork */
    int64_t pulls; /* that came from that fork */
    bool is_trusted, is_on_github, resembles_name;
    bool resembles_other; /* their employer, an organisation, or someone else in that repository */
} LoginHint;

typedef struct {
    Str name;
    uint32_t first_clue, clue_count;
    const LoginHint *inferred; /* NULL for most */
    int64_t inferred_pulls;
    bool has_login;
} RosterPerson;

/* One person in one repository. */
typedef struct {
    uint32_t repo, person;
    uint32_t commits, rank; /* 0 without commits */
    bool has_own_work;      /* as opposed to being named in trailers */
    bool is_trusted;        /* the repository's word counts for who they are */
} Membership;

typedef struct {
    StrSet ids, repos;
    StrSet logins;               /* in lower case; those that are known or hinted at */
    VECTOR(bool) is_known_login; /* by login */
    VECTOR(RosterPerson) people; /* by id; no bots */
    VECTOR(uint64_t) clues;
    VECTOR(Membership) memberships; /* once it is closed, sorted by repository and person */
    VECTOR(uint32_t) author_counts; /* by repository */
    VECTOR(LoginHint) hints;
    Arena arena, scratch;
    Buf text;
} Roster;

/* A link that comes twice counts once. */
void roster_learn_link(Roster *roster, const Json *link);
/* After the last link. */
void roster_close(Roster *roster);
/* NULL if they have not been seen there. Either number may be NO_ID. */
const Membership *roster_membership(const Roster *roster, uint32_t repo, uint32_t person);
/* The same for every spelling of the text; 0 for one that tells nobody apart. */
uint64_t roster_clue(Roster *roster, ClueKind kind, Str text);
uint32_t roster_add_login(Roster *roster, Str login);
void roster_free(Roster *roster);

#endif
