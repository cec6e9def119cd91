/* Finds someone in the kept runs, and tells their aliases from everyone else's. A Person owns its memory. */
#ifndef SKILLMILL_STATE_PERSON_H
#define SKILLMILL_STATE_PERSON_H

#include "common/store/forgotten.h"

typedef struct {
    Buf id, profile;   /* from the newest run that has them */
    StrList runs;      /* the files of profiles that they are in */
    StrSet aliases;    /* as buf_add_alias writes them */
    StrSet named;      /* those of them that have the address or account that was asked for */
    StrSet former_ids; /* of older profiles that have become part of theirs */
    StrSet others_aliases, others_names;
} Person;

/* `who` is an id, an address, a login or an account. `runs` are files of profiles, newest first. False if nobody is
 * that; if several are, it ends the program. */
bool person_find(Person *person, Str who, const char *const *runs, size_t count);
bool person_has_namesake(const Person *person);
/* Whether `who` is among the marks already. */
bool is_marked(Forgotten *marks, Str who);
void person_free(Person *person);

#endif
