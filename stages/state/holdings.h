/* Sorts the cached records into a person's own and other profiles'. Holdings own their memory. */
#ifndef SKILLMILL_STATE_HOLDINGS_H
#define SKILLMILL_STATE_HOLDINGS_H

#include "state/person.h"

typedef enum { HELD_FOR_NOBODY, HELD_FOR_THEM, HELD_FOR_OTHERS } Holder;

/* It lasts only for the call that it is given to. */
typedef struct {
    const Json *record;
    Holder holder;
    Identity actor; /* normalized */
    Str address_hash, place;
    uint32_t alias; /* among the person's aliases, or among the others' */
} HeldRecord;

typedef void (*HeldHandler)(void *context, const HeldRecord *held);

typedef struct {
    const Person *person;
    const char *state;
    const Json *profile;
    StrSet repos, roots; /* where they worked; a fork has the same roots */
    Buf text, hash, place;
    Arena arena;
    HeldHandler handle;
    void *context;
} Holdings;

void holdings_open(Holdings *holdings, const Person *person, const Json *profile, const char *state);
void each_held_record(Holdings *holdings, HeldHandler handle, void *context);
void holdings_free(Holdings *holdings);

#endif
