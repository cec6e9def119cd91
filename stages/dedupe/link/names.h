/* People's names, taken apart for comparing. A PersonName points into its folded form, which the caller keeps. */
#ifndef SKILLMILL_DEDUPE_NAMES_H
#define SKILLMILL_DEDUPE_NAMES_H

#include "common/vocab/common_names.h"

typedef enum {
    NAME_NONE,   /* empty, or a placeholder */
    NAME_PAIR,   /* two people in one field */
    NAME_HANDLE, /* one word, as in a login */
    NAME_BARE,   /* may be only a given name: "Dana", "Dana K" */
    NAME_FULL
} NameKind;

typedef struct {
    Str words; /* separated by single spaces */
    Str given, middle, surname, nickname;
    Str spelled_out; /* the folded form with "ae" for "ä" and the like; empty if it has no such letter */
} PersonName;

/* Appends the folded form: the words, then a newline and the quoted nickname if there is one. For a name with an
 * umlaut, a tab and the same spelled out follow: Brändli is both Brandli and Braendli, but Jo is never Joe.
 * `relayed` tells whether it ended in "via" and a service. */
NameKind fold_name(Buf *folded, Str name, bool *relayed);
PersonName name_parts(Str all_forms);

/* These take full names. Whether they can be one person's: */
bool names_agree(const PersonName *a, const PersonName *b);
/* Whether they have anything in common, as a name does before and after a marriage: */
bool names_related(const PersonName *a, const PersonName *b);

#endif
