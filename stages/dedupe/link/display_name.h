/* How fit each alias's name is to stand for the developer. A name points into the alias record. */
#ifndef SKILLMILL_DEDUPE_LINK_DISPLAY_NAME_H
#define SKILLMILL_DEDUPE_LINK_DISPLAY_NAME_H

#include "common/record/identity.h"
#include "dedupe/link/clusters.h"

/* How good a name is to show, before recency decides. */
typedef enum {
    SHOW_NOTHING,
    SHOW_PLACEHOLDER,
    SHOW_UNNAMED, /* a person is better shown without a name than under a placeholder */
    SHOW_MAILBOX,
    SHOW_LOGIN,
    SHOW_ONE_WORD,
    SHOW_FROM_ELSEWHERE,
    SHOW_UNCASED,
    SHOW_FULL,
    SHOW_OWN_PROFILE,
    SHOW_MAILMAP,
    SHOW_OVERRIDE
} Merit;

/* A developer's main alias is the heaviest, of those full names that several owners know if there are any. */
bool is_better_main_alias(const Alias *alias, const Alias *main);
/* `main` is the developer's main alias, and `mapped` the name that the mailmap gives this one, if that holds. */
Merit merit_of(const Alias *alias, const Alias *main, const Json *record, Str mapped, Str *name);

#endif
