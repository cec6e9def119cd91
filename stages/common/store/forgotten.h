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
    MARK_NAME,
    MARK_ALIAS,       /* all of an alias, where others use its account too */
    MARK_HANDLE,      /* the words of a handle that means nothing else; like a name, it only strikes text */
    MARK_PLAIN_LOGIN, /* a login that is also a word, and is struck only where it is written as a login */
    MARK_WORKPLACE,   /* a repository, for the marks that are LENT */
    MARK_TIE          /* an email_sha256, with or without a name, and the one repository in which it is theirs */
} MarkKind;

/* The second value of the mark of an address, a name or a handle that is theirs only by one repository's word. It keeps
 * nobody out, and strikes text only where they worked, and while no published profile has it. */
#define LENT STR("lent")

typedef struct Forgotten Forgotten;
struct Forgotten {
    Buf key, text, digest, hash;
    StrSet marks;
    /* By a short hash of a first word, a bit for each length of name that starts so. It spares hashing all text. */
    uint8_t *name_lengths;
    uint64_t salt;
    Arena arena;
    /* Borrowed, or NULL: the marks of everyone else, which are then never added. */
    Forgotten *others;
    Str repo;             /* borrowed: the one that the text at hand is from, if any */
    const char *state;    /* borrowed */
    Forgotten *published; /* read on first use */
};

/* Reads the key and the marks of a state folder. */
void forgotten_load(Forgotten *forgotten, const char *state);
/* With a key, and no marks. Without a key, marks are not hashed, and must not be saved. */
void forgotten_start(Forgotten *forgotten, Str key);
/* `name` is "forgotten" or "published". */
void forgotten_save(Forgotten *forgotten, const char *state, const char *name);
/* The marks of the people who have a profile: `others`, or else the state's. NULL if they are not known. */
Forgotten *published_marks(Forgotten *forgotten);
static inline uint32_t forgotten_count(const Forgotten *forgotten) { return strset_count(&forgotten->marks); }
void forgotten_free(Forgotten *forgotten);

/* A mark is of one or two values, in any letter case. There is none of an empty first value. */
void mark_add(Forgotten *forgotten, MarkKind kind, Str first, Str second);
bool mark_has(Forgotten *forgotten, MarkKind kind, Str first, Str second);
void marks_remove(Forgotten *forgotten, MarkKind kind, const StrList *firsts);
/* Whether an address's hash, a name's words or a handle's are to be struck from text. */
bool is_struck(Forgotten *forgotten, MarkKind kind, Str value);
/* The address as it is spelled, in its canonical form, and in GH Archive's. */
void mark_address(Forgotten *forgotten, Str address);
void mark_accounts(Forgotten *forgotten, const Identity *identity);
/* Does nothing unless it is a full name. `lent` is LENT or empty. */
void mark_name(Forgotten *forgotten, Str name, Str lent);
void mark_handle(Forgotten *forgotten, Str handle, Str lent);
/* The lengths, as bit N - 1 for N words, that a marked name or handle may have if it starts with this folded word. */
unsigned marked_name_lengths(const Forgotten *forgotten, Str first_word);

bool is_forgotten_address(Forgotten *forgotten, Str address);
/* `object` is an actor, a mailmap's entry or a profile's alias. `place` is its record's, from buf_add_whereabouts. */
bool is_forgotten_identity(Forgotten *forgotten, const Json *object, Str place);
/* Whether the activity, person or profile is a forgotten person's own. */
bool is_forgotten_record(Forgotten *forgotten, const Json *record);
/* What tells a record's author from a namesake, failing an address: the repository, or what a source claims. */
void buf_add_whereabouts(Buf *place, const Json *record);
/* The same text for a profile's alias and for the normalized actor that it was made from. */
void buf_add_alias(Buf *out, const Identity *identity, Str hash);
/* The address's email_sha256, or nothing. It lasts until the next use of `forgotten`, bar mark_add and mark_has. */
Str address_hash(Forgotten *forgotten, Str address);

#endif
