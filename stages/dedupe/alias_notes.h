/* Short texts that were seen with an alias. Of each kind only the first few in byte order are kept, so notes add up
 * the same in any order and grouping. Their text lives in an arena of the caller's. Zero-initialise a Notes. */
#ifndef SKILLMILL_DEDUPE_ALIAS_NOTES_H
#define SKILLMILL_DEDUPE_ALIAS_NOTES_H

#include "common/base/json.h"

typedef enum {
    NOTE_PROJECT,
    NOTE_MAPPED_NAME,
    NOTE_MAPPED_EMAIL,
    NOTE_EMAIL,       /* a further address that its own record claims */
    NOTE_ACCOUNT,     /* likewise */
    NOTE_SAME_COMMIT, /* the key of the alias that another source gives for the same commit */
    NOTE_SAME_PULL,   /* likewise for a pull request or a merge */
    NOTE_FORK_OWNER,
    NOTE_OTHER_NAME,  /* under which the same address committed or signed off its commits */
    NOTE_OTHER_EMAIL, /* under which the same name did */
    NOTE_SIGNER,      /* "name <address>" that signed off its commits in its place */
    NOTE_SUBJECT_FORM,
    NOTE_KIND,
    NOTE_COUNT
} NoteKind;

typedef struct {
    NoteKind kind;
    Str text;
    int64_t times; /* records keep this only for signers and fork owners */
} Note;

typedef VECTOR(Note) Notes; /* sorted */

/* The member of an alias record that lists these. */
const char *note_list_name(NoteKind kind);
/* Whether such a note is only the word of the repository where it was seen. */
bool note_is_local(NoteKind kind);
void notes_add(Notes *notes, Arena *arena, NoteKind kind, Str text);
/* Adds the lists that `object` has. */
void notes_read(Notes *notes, Arena *arena, const Json *object);
/* Writes the lists into the open object. */
void notes_write(Buf *out, const Notes *notes);

#endif
