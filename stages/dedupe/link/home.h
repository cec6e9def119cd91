/* An alias's home: the owner in whose repositories it did most of its work. Anyone can write any alias into a
 * repository, so only what its home says of it is taken on trust. All vouched repositories are one home,
 * and what a repository says only as the guessed upstream is a home apart.
 * A Home borrows from the alias record, and can be filled again for the next. Zero-initialise it. */
#ifndef SKILLMILL_DEDUPE_LINK_HOME_H
#define SKILLMILL_DEDUPE_LINK_HOME_H

#include "dedupe/alias_summary.h"

/* Of an alias that only claims and Stack Exchange know. */
enum { NO_HOME = 0 };

typedef struct {
    RepoUse use;
    const Json *json; /* for its notes; NULL in a record of an older release */
    bool is_home;
} HomeRepo;

typedef struct {
    uint64_t owner;  /* a hash, or NO_HOME */
    uint32_t weight; /* grows with the backing of its home, if that is no fork, and then with its commits there */
    bool is_shared;  /* other owners have enough of its work that its home may not give it to another name */
    bool is_mention; /* it is only ever named in trailers */
    bool is_in_fork; /* its main repository is one */
    VECTOR(HomeRepo) repos;
    StrList notes[NOTE_COUNT]; /* the local kinds as its home has them */
    Buf text;
} Home;

void home_find(Home *home, const Json *alias);
static inline Str home_note(const Home *home, NoteKind kind) {
    return home->notes[kind].count ? home->notes[kind].items[0] : NO_STR;
}
void home_free(Home *home);

#endif
