/* GitHub's objects as records. Events embed the same objects that REST returns, and both are written here, so that
 * a thing has one key wherever it was seen. Everything borrows its text from the parsed item. */
#ifndef SKILLMILL_EXTRACT_GITHUB_WORK_H
#define SKILLMILL_EXTRACT_GITHUB_WORK_H

#include "extract/github/object.h"
#include "extract/source.h"

/* The repository that an activity belongs to, and the source that reports it. */
typedef struct {
    const ExtractSettings *settings;
    const char *source;
    Str repo;
    int64_t repo_id;
} WorkContext;

/* Who did something, and when. */
typedef struct {
    Identity actor;
    int64_t seconds;
} Attribution;

/* Empty for a deleted account. */
Identity github_account(GithubObject user);
/* An author of commits, whose address GH Archive may have hashed. */
Identity commit_identity(Str name, Str email);
/* "owner/name" from an address of the API or of the web site; empty if it has none. */
Str repo_of_url(Str url);
/* The number after "/pull/" or "/pulls/", or 0. */
int64_t pull_of_url(Str url);
Str first_line(Str message);

/* Opens an activity for the caller to finish. NULL if it is outside the dates or nobody is known to have done it. */
Buf *begin_work(const WorkContext *context, ActivityKind kind, const Attribution *by);

typedef struct {
    int64_t number;
    GithubObject object; /* may be absent, or hold next to nothing */
} Pull;

typedef enum {
    PULL_UNMERGED,
    PULL_MERGED,
    PULL_SEEN_IN_MERGE /* merged, and known from the event of its merge rather than that of its opening */
} PullState;

void write_pull(const WorkContext *context, const Attribution *by, Pull pull, PullState state);
void write_merge(const WorkContext *context, const Attribution *by, Pull pull);
void write_review(const WorkContext *context, const Attribution *by, Pull pull, int64_t review_id);
void write_review_comment(const WorkContext *context, const Attribution *by, Pull pull, int64_t comment_id);
void write_issue(const WorkContext *context, const Attribution *by, int64_t number, Str title);
/* `kind` is "issue-comment" or "commit-comment": each has its own series of ids. */
void write_comment(const WorkContext *context, const Attribution *by, const char *kind, int64_t id);
/* What `facts`, a repository object of any era, says of the context's repository at that time. */
void write_repo(const WorkContext *context, GithubObject facts, Str parent, int64_t seconds);
/* The same for an object that gives its own name. */
void write_named_repo(const WorkContext *context, GithubObject facts, Str parent, int64_t seconds);

#endif
