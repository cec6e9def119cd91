#include "common/record/roles.h"

static const struct {
    const char *name, *count_name;
} ROLES[ROLE_COUNT] = {
    [ROLE_AUTHOR] = {"author", "commits"}, [ROLE_COAUTHOR] = {"coauthor", "coauthored"},
    [ROLE_PULL] = {"pull", "prs"},         [ROLE_MERGE] = {"merge", "merges"},
    [ROLE_REVIEW] = {"review", "reviews"}, [ROLE_PUSH] = {"push", "pushes"},
    [ROLE_ISSUE] = {"issue", "issues"},    [ROLE_COMMENT] = {"comment", "comments"},
    [ROLE_ANSWER] = {"answer", "answers"}, [ROLE_QUESTION] = {"question", "questions"},
};

Str role_name(Role role) { return str_of(ROLES[role].name); }

const char *role_count_name(Role role) { return ROLES[role].count_name; }

Role role_named(Str name) {
    Role role = 0;
    while (role < ROLE_COUNT && !str_is(name, ROLES[role].name))
        role++;
    return role;
}
