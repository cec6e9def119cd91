/* GitHub's objects as records. Events embed the same objects that REST returns, and both are written here, so that
 * a thing has one key wherever it was seen. Everything borrows its text from the parsed item. */
#ifndef SKILLMILL_EXTRACT_GITHUB_WORK_H
#define SKILLMILL_EXTRACT_GITHUB_WORK_H

#include "extract/source.h"

/* Where a piece of work took place, and who tells of it. */
typedef struct {
    const ExtractSettings *settings;
    const char *source;
    Str repo;
    int64_t repo_id;
} Scene;

/* Who did something, and when. */
typedef struct {
    Identity actor;
    int64_t seconds;
} Deed;

/* Empty for a deleted account. */
Identity github_account(const Json *user);
/* An author of commits, whose address GH Archive may have hashed. */
Identity commit_identity(Str name, Str email);
/* "owner/name" from an address of the API or of the web site; empty if it has none. */
Str repo_of_url(Str url);
/* The number after "/pull/" or "/pulls/", or 0. */
int64_t pull_of_url(Str url);
Str first_line(Str message);

/* Opens an activity for the caller to finish. NULL if it is outside the dates or nobody is known to have done it. */
Buf *begin_work(const Scene *scene, ActivityKind kind, const Deed *deed);

typedef struct {
    int64_t number;
    const Json *json; /* may be NULL, or hold next to nothing */
} Pull;

typedef enum { PULL_UNMERGED, PULL_MERGED, PULL_NAMED_BY_ITS_MERGE } PullNews;

void write_pull(const Scene *scene, const Deed *deed, Pull pull, PullNews news);
void write_merge(const Scene *scene, const Deed *deed, Pull pull);
void write_review(const Scene *scene, const Deed *deed, Pull pull, int64_t review_id);
void write_review_comment(const Scene *scene, const Deed *deed, Pull pull, int64_t comment_id);
void write_issue(const Scene *scene, const Deed *deed, int64_t number, Str title);
/* `kind` is "issue-comment" or "commit-comment": each has its own series of ids. */
void write_comment(const Scene *scene, const Deed *deed, const char *kind, int64_t id);
/* What `facts`, a repository object of any era, says of the scene's repository at that time. */
void write_repo(const Scene *scene, const Json *facts, Str parent, int64_t seconds);
/* The same for an object that gives its own name. */
void write_named_repo(const Scene *scene, const Json *facts, Str parent, int64_t seconds);

#endif
