/* A person's handles: their logins, one-word names, mailboxes and the owner of their fork. Those that mean nothing else
 * are marked, to be struck from any text. Handles own their memory; zero-initialise them. */
#ifndef SKILLMILL_STATE_HANDLES_H
#define SKILLMILL_STATE_HANDLES_H

#include "common/base/tally.h"
#include "state/holdings.h"

enum { USERS_OF_A_WORD = 3 };

typedef struct {
    Str spelling;
    bool is_login, is_sure;
    bool names_thing;                /* a package, a tag or a repository */
    uint32_t users[USERS_OF_A_WORD]; /* other people's aliases that use it as a word */
    size_t user_count;
} Handle;

typedef struct {
    uint32_t alias;
    Str text;
} Mailbox;

typedef struct {
    StrSet words; /* of each handle */
    VECTOR(Handle) list;
    VECTOR(Mailbox) mailboxes;
    StrSet name_words, given_names, seen_mailboxes;
    Tally own_forks, others_forks;
    Buf text;
    Arena arena;
} Handles;

/* The local part of an address, less a tag after it or a number before it. */
Str mailbox_of(Str address);

/* First, for every record, and for each of their own: */
void handles_note_fork(Handles *handles, const HeldRecord *held);
void handles_note_mailboxes(Handles *handles, const HeldRecord *held);
/* Then for their profile. An alias that is not `is_sure` is theirs by one repository's word. */
void handles_note_name(Handles *handles, Str name);
void handles_note_alias(Handles *handles, uint32_t alias, const Identity *identity, bool is_sure);
void handles_note_inferred_login(Handles *handles, Str login);
void handles_choose_fork(Handles *handles);
/* Then for every record that is not theirs. */
void handles_note_use(Handles *handles, const HeldRecord *held);
void handles_mark(Handles *handles, Forgotten *marks);
void handles_free(Handles *handles);

#endif
