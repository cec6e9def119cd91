/* Finds the people that one line of a MAINTAINERS file names. A name, an address and a login are one person's only if
 * nothing but punctuation stands between them. Results point into the line; the caller frees `people`. */
#ifndef SKILLMILL_EXTRACT_OWNER_LINES_H
#define SKILLMILL_EXTRACT_OWNER_LINES_H

#include "common/record/identity.h"

typedef struct {
    VECTOR(Identity) people;
    size_t plain_words; /* those in lower case, of which a sentence has many */
    bool has_contact;   /* an address or a login */
    bool says_former;
} OwnerLine;

/* Replaces the contents of `found`. */
void read_owner_line(OwnerLine *found, Str line);
/* The person of a word that is an address or "@login"; empty for any other, also for a team's "@acme/core". */
Identity owner_of_word(Str word);
/* Whether it has a word such as "emeritus". */
bool text_says_former(Str text);
/* Whether a key of a YAML file lists something other than people. */
bool is_key_of_other_list(Str key);

#endif
