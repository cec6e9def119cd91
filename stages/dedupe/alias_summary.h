/* What was done under one alias. Summaries add up the same in any order and grouping.
 * Their text lives in an arena of the caller's; the lists are their own. Zero-initialise one. */
#ifndef SKILLMILL_DEDUPE_ALIAS_SUMMARY_H
#define SKILLMILL_DEDUPE_ALIAS_SUMMARY_H

#include "common/record/identity.h"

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
} Note;

typedef struct {
    Str identity; /* as JSON */
    int64_t first, last, commits, activities;
    int64_t hours, zones; /* bit sets: hours of the day in UTC, and time zones by the hour */
    VECTOR(Note) notes;   /* sorted; of each kind only the first few in that order are kept */
} AliasSummary;

/* The member of an alias record that lists these. */
const char *note_list_name(NoteKind kind);
void summary_note(AliasSummary *summary, Arena *arena, NoteKind kind, Str text);
void summary_add_time(AliasSummary *summary, int64_t first, int64_t last);
void summary_add_record(AliasSummary *summary, Arena *arena, const Json *alias);
void summary_write(Buf *out, Str key, const AliasSummary *summary);

#endif
