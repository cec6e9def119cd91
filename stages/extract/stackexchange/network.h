/* Stack Exchange's posts and users as records, the same from a dump and from the API. All text is borrowed. */
#ifndef SKILLMILL_EXTRACT_STACKEXCHANGE_NETWORK_H
#define SKILLMILL_EXTRACT_STACKEXCHANGE_NETWORK_H

#include "extract/person.h"

typedef struct {
    ActivityKind kind;
    int64_t id, question, accepted_answer, votes, views, seconds;
    bool is_accepted;
    int64_t owner; /* 0 or less: nobody */
    Str title;
    const StrList *tags;
} Post;

typedef struct {
    int64_t id, network_id, created, last_seen;
    Count reputation, answers, questions;
    Str name, location, website, about;
} SiteUser;

void write_post(const ExtractSettings *settings, Str site, const Post *post);
void write_site_user(const ExtractSettings *settings, Str site, const SiteUser *user);

/* Sets the site that the user names: with --repo, or in the name of the file or of a folder above it. */
bool set_named_site(Buf *site, const Job *job);
/* Sets the site whose own posts most of the links in `text` lead to, if one stands out. */
bool set_linked_site(Buf *site, Str text);

#endif
