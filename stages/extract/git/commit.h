/* Parses a commit object, as leniently as git does. A Commit points into the text that it was parsed from,
 * or into the arena if that text had to be converted from another encoding. */
#ifndef SKILLMILL_EXTRACT_COMMIT_H
#define SKILLMILL_EXTRACT_COMMIT_H

#include "common/base/date.h"
#include "common/record/identity.h"
#include "extract/git/git.h"

typedef struct {
    Identity who;
    Moment when;
    bool dated; /* false if the date or its time zone is broken */
} Signature;

typedef struct {
    ObjectId tree, parents[2];
    size_t parent_count;
    Signature author, committer;
    Str subject, body;
} Commit;

Commit commit_parse(Str text, Arena *arena);
/* "Name <address>", with anything after it left in `rest`. False if there is no address in brackets. */
bool parse_name_and_address(Str *rest, Identity *who);

#endif
