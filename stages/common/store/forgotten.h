/* Who has been forgotten, as marks: hashes, under the state's own key, of what identified them. Addresses and accounts
 * keep a person out. A name alone never does; its mark serves only to strike it from other people's text.
 * A Forgotten owns its memory. */
#ifndef SKILLMILL_FORGOTTEN_H
#define SKILLMILL_FORGOTTEN_H

#include "common/base/strset.h"
#include "common/record/identity.h"

enum { MOST_NAME_WORDS = 8 };

typedef enum {
    MARK_ID,
    MARK_ADDRESS,        /* its email_sha256 */
    MARK_NAMED_ADDRESS,  /* a name and an email_sha256, where others use the address too */
    MARK_HASHED_ADDRESS, /* as GH Archive has it */
    MARK_LOGIN,
    MARK_GITHUB_ID,
    MARK_ACCOUNT,
    MARK_PLACED_NAME, /* a name and where it was used, for an alias with no address or account of its own */
    MARK_NAME
} MarkKind;

typedef struct {
    Buf key, text, digest, hash;
    StrSet marks;
    /* By a short hash of a first word, a bit for each length of name that starts so. It spares hashing all text. */
    uint8_t *name_lengths;
    uint64_t salt;
    Arena arena;
} Forgotten;

/* Reads the key and the marks of a state folder. */
void forgotten_load(Forgotten *forgotten, const char *state);
/* With a key, and no marks. */
void forgotten_start(Forgotten *forgotten, Str key);
void forgotten_save(Forgotten *forgotten, const char *state);
static inline uint32_t forgotten_count(const Forgotten *forgotten) { return strset_count(&forgotten->marks); }
void forgotten_free(Forgotten *forgotten);

/* A mark is of one or two values, in any letter case. There is none of an empty first value. */
void mark_add(Forgotten *forgotten, MarkKind kind, Str first, Str second);
bool mark_has(Forgotten *forgotten, MarkKind kind, Str first, Str second);
/* The address as it is spelled, in its canonical form, and in GH Archive's. */
void mark_address(Forgotten *forgotten, Str address);
void mark_accounts(Forgotten *forgotten, const Identity *identity);
/* Does nothing unless it is a full name. */
void mark_name(Forgotten *forgotten, Str name);
/* The lengths, as bit N - 1 for N words, that a marked name may have if it starts with this folded word. */
unsigned marked_name_lengths(const Forgotten *forgotten, Str first_word);

bool is_forgotten_address(Forgotten *forgotten, Str address);
/* `object` is an actor, a mailmap's entry or a profile's alias. `place` is its record's, from buf_add_whereabouts. */
bool is_forgotten_identity(Forgotten *forgotten, const Json *object, Str place);
/* Whether the activity, person or profile is a forgotten person's own. */
bool is_forgotten_record(Forgotten *forgotten, const Json *record);
/* What tells a record's author from a namesake, failing an address: the repository, or what a source claims. */
void buf_add_whereabouts(Buf *place, const Json *record);
/* Marks the addresses that a repo record's mailmap ties to a marked one. */
void forgotten_follow_mailmap(Forgotten *forgotten, const Json *repo);

#endif
