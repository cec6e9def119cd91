/* One developer among the others: their rank and listings in each repository, the monthly signs that `score` judges
 * their standing by, the people they work with most, and their inferred login.
 * It owns its memory, the roster's included. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_TEAMWORK_H
#define SKILLMILL_DEDUPE_TEAMWORK_H

#include "common/base/date.h"
#include "dedupe/people/colleagues.h"
#include "dedupe/people/listings.h"

/* One interaction that bears on their standing. */
typedef struct {
    Day day;
    uint32_t colleague;
} Sign;

typedef VECTOR(Sign) Signs;

enum { SIGN_LIST_COUNT = 5 };

typedef struct {
    Roster roster;
    Listings listings;
    uint32_t person; /* NO_ID for a bot */
    Colleagues colleagues;
    Signs signs[SIGN_LIST_COUNT]; /* in the repository at hand */
} Teamwork;

/* After the roster has learnt every link. */
void teamwork_prepare(Teamwork *teamwork, Repos *repos);
void teamwork_start_developer(Teamwork *teamwork, Str id);
/* `other` is the id of the developer at its other end. */
void teamwork_add(Teamwork *teamwork, const Json *interaction, Str other);
/* Each writes members into the open object, and forgets what it wrote. */
void teamwork_end_repo(Buf *out, Teamwork *teamwork, Str repo);
void teamwork_end_developer(Buf *out, Teamwork *teamwork, Repos *repos);
void teamwork_free(Teamwork *teamwork);

#endif
