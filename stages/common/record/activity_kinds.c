#include "common/record/activity_kinds.h"

const ActivityKindFacts ACTIVITY_KINDS[ACTIVITY_KIND_COUNT] = {
    [ACTIVITY_AUTHOR] = {"author", "commits", {"commit", "commits"}, .text_key = "commit", .is_authorship = true},
    [ACTIVITY_COAUTHOR] = {"coauthor",
                           "coauthored",
                           {"co-authored commit", "co-authored commits"},
                           .text_key = "commit",
                           .is_authorship = true,
                           .is_shared = true},
    [ACTIVITY_PULL] = {"pull",
                       "prs",
                       {"pull request", "pull requests"},
                       {"PR", "PRs"},
                       .number_key = "pull",
                       .text_key = "commit",
                       .is_inherited_from = true},
    [ACTIVITY_MERGE] = {"merge", "merges", {"merge", "merges"}, .number_key = "pull", .text_key = "commit"},
    [ACTIVITY_REVIEW] = {"review",
                         "reviews",
                         {"review", "reviews"},
                         .number_key = "pull",
                         .text_key = "commit",
                         .is_shared = true,
                         .inherits_work = true},
    [ACTIVITY_PUSH] = {"push", "pushes", {"push", "pushes"}, .text_key = "event"},
    [ACTIVITY_ISSUE] = {"issue", "issues", {"issue", "issues"}, .number_key = "issue"},
    [ACTIVITY_COMMENT] = {"comment", "comments", {"comment", "comments"}, .text_key = "event"},
    [ACTIVITY_ANSWER] =
        {"answer", "answers", {"answer", "answers"}, .number_key = "post", .is_on_site = true, .inherits_work = true},
    [ACTIVITY_QUESTION] = {"question",
                           "questions",
                           {"question", "questions"},
                           .number_key = "post",
                           .is_on_site = true,
                           .is_inherited_from = true},
};

ActivityKind activity_kind_of(const Json *activity) {
    const Str name = json_get_str(activity, "role");
    ActivityKind kind = 0;
    while (kind < ACTIVITY_KIND_COUNT && !str_is(name, ACTIVITY_KINDS[kind].name))
        kind++;
    return kind;
}

int64_t activity_number(const Json *activity, ActivityKind kind) {
    const char *key = ACTIVITY_KINDS[kind].number_key;
    return key ? json_get_int(activity, key) : 0;
}

Str activity_text_id(const Json *activity, ActivityKind kind) {
    const char *key = ACTIVITY_KINDS[kind].text_key;
    return key ? json_get_str(activity, key) : NO_STR;
}

bool activity_is_trailer(const Json *activity, ActivityKind kind) {
    if (kind != ACTIVITY_REVIEW)
        return kind == ACTIVITY_COAUTHOR;
    return str_is(json_get_str(activity, "source"), "git") && !json_get(activity, "sources");
}

Noun activity_short_noun(ActivityKind kind) {
    return ACTIVITY_KINDS[kind].short_noun.one ? ACTIVITY_KINDS[kind].short_noun : ACTIVITY_KINDS[kind].noun;
}
