/* Finds e-mail addresses in text, also escaped or spelled out, and leaves what only resembles one, such as pkg@1.2.3
 * and "look at main.c". An AddressFinder owns its memory; zero-initialise it. */
#ifndef SKILLMILL_ADDRESS_FINDER_H
#define SKILLMILL_ADDRESS_FINDER_H

#include "common/record/unescape.h"

typedef struct {
    size_t start, end;
} Span;

typedef struct {
    Span span;     /* in the text as it was given */
    Str plain;     /* as local@domain */
    bool is_plain; /* it has a real sign and a dotted domain */
    /* Otherwise it reads as well as something else, like "docs at acme.org", and counts only if it is a known one. */
    bool is_likely;
} FoundAddress;

typedef struct {
    VECTOR(FoundAddress) found; /* in order; those that are not likely may overlap others */
    Unescaped unescaped;
    Buf plain;
    Arena arena;
} AddressFinder;

/* Where the first thing stands that could be an address's sign, or NOT_FOUND. Text without one has no address. */
size_t find_possible_sign(Str text);
/* Fills `found`, which lasts until the next call. */
void find_addresses(AddressFinder *finder, Str text);
void address_finder_free(AddressFinder *finder);

#endif
