/* Finds someone in the kept runs, and marks all that identifies them there and in the caches.
 * A Person owns its memory. */
#ifndef SKILLMILL_STATE_PERSON_H
#define SKILLMILL_STATE_PERSON_H

#include "common/store/forgotten.h"

typedef struct {
    Buf id, profile;  /* from the newest run that has them */
    StrList runs;     /* the files of profiles that they are in */
    StrSet aliases;   /* each as its name and all that else identifies it */
    StrSet of_others; /* the addresses and accounts in other people's profiles */
} Person;

/* `who` is an id, an address, a login or an account. `runs` are files of profiles, newest first. False if nobody is
 * that; if several are, it ends the program. */
bool person_find(Person *person, Str who, const char *const *runs, size_t count);
void person_mark(Person *person, const char *state, Forgotten *marks);
/* Whether `who` is among the marks already. */
bool is_marked(Forgotten *marks, Str who);
void person_free(Person *person);

#endif
