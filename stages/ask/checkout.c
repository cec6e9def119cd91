#include "ask/checkout.h"

#include "common/base/diagnostics.h"
#include "common/base/process.h"
#include "common/record/code_paths.h"

#include <unistd.h>

/* What git prints, or nothing if it fails. */
static Str ask_git(Arena *arena, const char *const *arguments) {
    Process git = process_start(arguments, (const char *const *)environ, true);
    Buf output = {0};
    process_close_input(&git);
    for (Str bytes; (bytes = input_peek(git.from, 1)).length; input_skip(git.from, bytes.length))
        buf_add(&output, bytes);
    const Str text = process_finish(&git, NULL) ? str_copy(arena, buf_str(&output)) : NO_STR;
    buf_free(&output);
    return text;
}

/* Whether a remote's address or a folder ends in the name, with ':' or '+' for any slash. */
static bool ends_in_name(Str location, Str name) {
    str_drop(&location, STR("/"));
    str_drop(&location, STR(".git"));
    if (!str_ends(name, STR("/repo")))
        str_drop(&location, STR("/repo"));
    if (location.length <= name.length || !is_one_of(location.data[location.length - name.length - 1], "/:"))
        return false;
    const Str end = str_tail(location, name.length);
    for (size_t i = 0; i < name.length; i++)
        if (to_lower(end.data[i]) != to_lower(name.data[i]) && !(end.data[i] == '+' && name.data[i] == '/'))
            return false;
    return true;
}

/* By its whole name, else by its name without the owner if only one has that: the checkout may be of a fork. */
static Str repo_at(const StrList *locations, const StrList *repos) {
    Str by_short_name = NO_STR;
    bool is_ambiguous = false;
    VECTOR_EACH(location, *locations) {
        Str longest = NO_STR;
        VECTOR_EACH(repo, *repos) {
            if (ends_in_name(*location, *repo) && repo->length > longest.length)
                longest = *repo;
            if (!ends_in_name(*location, str_after_last(*repo, '/')))
                continue;
            is_ambiguous |= by_short_name.length && !str_equal(by_short_name, *repo);
            by_short_name = *repo;
        }
        if (longest.length)
            return longest;
    }
    return is_ambiguous ? NO_STR : by_short_name;
}

Checkout checkout_find(Arena *arena, const StrList *repos) {
    static const char *const WHERE[] = {"git", "rev-parse", "--show-toplevel", "--show-prefix", NULL};
    static const char *const SETTINGS[] = {
        "git", "config", "--null", "--get-regexp", "^(remote\\..*\\.url|user\\.email)$", NULL};
    Checkout checkout = {0};
    Str where = ask_git(arena, WHERE);
    if (!str_split(&where, '\n', &checkout.top))
        return (Checkout){0};
    checkout.prefix = str_before(where, '\n');
    StrList locations = {0};
    VECTOR_PUSH(locations, NO_STR);
    for (Str rest = ask_git(arena, SETTINGS), value, key;
         str_split(&rest, '\0', &value) && str_split(&value, '\n', &key);) {
        if (str_is(key, "user.email"))
            checkout.user = value;
        else if (str_is(key, "remote.upstream.url"))
            locations.items[0] = value;
        else
            VECTOR_PUSH(locations, value);
    }
    VECTOR_PUSH(locations, checkout.top);
    checkout.repo = repo_at(&locations, repos);
    VECTOR_FREE(locations);
    return checkout.repo.length ? checkout : (Checkout){0};
}

static void add_parts(Buf *path, Str parts, Str typed) {
    for (Str part; str_split(&parts, '/', &part);) {
        if (str_is(part, "..") && !path->length)
            die_usage("'%.*s' is outside the repository", STR_ARG(typed));
        if (str_is(part, ".."))
            path->length = is_top_folder(folder_above(buf_str(path))) ? 0 : folder_above(buf_str(path)).length;
        else if (part.length && !str_is(part, "."))
            buf_format(path, "%s%.*s", path->length ? "/" : "", STR_ARG(part));
    }
}

Str checkout_resolve(const Checkout *checkout, Arena *arena, Str typed) {
    Buf path = {0};
    Str rest = typed;
    if (!str_starts(typed, STR("/")))
        add_parts(&path, checkout->prefix, typed);
    else if (checkout->top.length &&
             (str_equal(typed, checkout->top) || str_starts(str_from(typed, checkout->top.length), STR("/"))))
        str_skip(&rest, checkout->top);
    add_parts(&path, rest, typed);
    const Str resolved = path.length ? str_copy(arena, buf_str(&path)) : TOP_FOLDER;
    buf_free(&path);
    return resolved;
}
