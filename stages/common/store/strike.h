/* Strikes forgotten people's full names, addresses, logins and handles from text. A Striker owns what it returns, until
 * its next use. Zero-initialise it, and set `forgotten`. */
#ifndef SKILLMILL_STRIKE_H
#define SKILLMILL_STRIKE_H

#include "common/record/address_finder.h"
#include "common/store/forgotten.h"

#define STRUCK "[removed]"

typedef struct {
    Forgotten *forgotten;
    bool spares_names;   /* in the record of a namesake */
    bool spares_handles; /* there too, and outside free text; a login still counts where it is written as one */
    bool any_word_login; /* in a reject's raw text, where even a login that is a word counts anywhere */
    AddressFinder finder;
    VECTOR(Span) spans;
    Buf words, out;
} Striker;

/* `text` itself if there is nothing to strike. */
Str strike(Striker *striker, Str text);
void striker_free(Striker *striker);

#endif
