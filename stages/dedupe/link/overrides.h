/* The overrides file (docs/identity.md), whose word beats every rule. An error in it ends the program with its line.
 * The Overrides owns everything in it; a zeroed one says nothing. */
#ifndef SKILLMILL_DEDUPE_OVERRIDES_H
#define SKILLMILL_DEDUPE_OVERRIDES_H

#include "dedupe/link/bots.h"
#include "dedupe/link/clusters.h"

typedef enum { SAY_SAME, SAY_DIFFERENT, SAY_BOT, SAY_PERSON, SAY_NAME, SAY_WORKED, SAYING_COUNT } Saying;

/* One person named on one line. */
typedef struct {
    Saying saying;
    uint32_t line, next; /* the next mention with the same selector, or NO_ID */
    Str text;
    Str detail;                /* the name to show, or an item of `worked` */
    VECTOR(uint32_t) arrivals; /* the aliases that it matched */
} Mention;

typedef struct {
    const char *path;
    VECTOR(Mention) mentions;
    StrSet selectors;
    VECTOR(uint32_t) first_mentions;
    StrList display_names; /* by arrival */
    VECTOR(Buf) worked;    /* by arrival: items of that list */
    Arena arena;
    Buf key;
} Overrides;

void overrides_read(Overrides *overrides, const char *path);
/* Notes the lines that name this alias, and sets `kind` if one of them says. */
void overrides_match(Overrides *overrides, const Identity *identity, uint32_t arrival, AuthorKind *kind);
/* To be called after clusters_start and before any rule. */
void overrides_apply(const Overrides *overrides, Clusters *clusters);
/* Appends the way in which the file names exactly this identity. */
void buf_add_selector(Buf *out, const Identity *identity);
void overrides_free(Overrides *overrides);

#endif
