#include "extract/git/sync_tools.h"

#include "common/vocab/machines.h"
#include "common/vocab/spelling.h"

enum { SHA1_DIGITS = 40 };

/* Not "Author:" or "From:", which robots that update a dependency quote from its log. */
static const char *const LABELS[] = {
    "original_author", "original-author", "original author", "originally-authored-by", "original-patch-by",
    "authored-by",     "patch-by",        "submitted-by",    "contributed-by",
};

/* Copybara lists the commits of an imported pull request as "HASH by Name <address>:". */
static Str author_of_imported_commit(Str line) {
    Str rest = str_from(line, SHA1_DIGITS);
    if (!str_skip(&rest, STR(" by ")) || !str_ends(str_trim(rest), STR(">:")))
        return NO_STR;
    for (size_t i = 0; i < SHA1_DIGITS; i++)
        if (hex_value(line.data[i]) < 0)
            return NO_STR;
    return rest;
}

Str original_author_in(Str line) {
    const Str label = str_before(str_before(line, ':'), '=');
    for (size_t i = 0; i < COUNT_OF(LABELS); i++)
        if (str_equal_any_case(label, str_of(LABELS[i])))
            return str_from(line, label.length + 1);
    return author_of_imported_commit(line);
}

bool is_sync_tool(const Identity *author) {
    Arena arena = {0};
    Identity normalized = *author;
    normalize_identity(&arena, &normalized);
    const Looks looks = looks_of(&normalized, NULL);
    arena_free(&arena);
    return looks == LOOKS_MECHANICAL;
}
