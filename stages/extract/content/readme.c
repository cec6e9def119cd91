#include "extract/content/readme.h"

enum { MOST_NAMESAKES = 16 };

static const char *const FORGES[] = {"github.com", "gitlab.com", "codeberg.org", "bitbucket.org"};

bool is_readme(Str path) {
    str_skip(&path, STR(".github/"));
    return str_equal_any_case(str_before(path, '.'), STR("README")) &&
           str_find_byte(str_from(path, strlen("README.")), '.') == NOT_FOUND && str_find_byte(path, '/') == NOT_FOUND;
}

static bool starts_with_name(Str text, Str name) {
    const Str after = str_from(text, name.length);
    const bool ends_there = !after.length || !(is_alphanumeric(after.data[0]) || is_one_of(after.data[0], "-_"));
    return ends_there && str_equal_any_case(str_head(text, name.length), name);
}

/* Moves to the path of the next link to that forge. */
static bool skip_to_path(Str *text, Str forge) {
    const size_t at = str_find(*text, forge);
    if (at != NOT_FOUND)
        *text = str_from(*text, at + forge.length + 1);
    return at != NOT_FOUND;
}

Str host_linked_with(Str text, Str repository) {
    if (str_find_byte(repository, '/') == NOT_FOUND)
        return NO_STR;
    for (size_t i = 0; i < COUNT_OF(FORGES); i++)
        for (Str path = text; skip_to_path(&path, str_of(FORGES[i]));)
            if (starts_with_name(path, repository))
                return str_of(FORGES[i]);
    return NO_STR;
}

static Str leading_owner(Str path) {
    size_t length = 0;
    while (length < path.length && (is_alphanumeric(path.data[length]) || is_one_of(path.data[length], "-_")))
        length++;
    return str_starts(str_from(path, length), STR("/")) ? str_head(path, length) : NO_STR;
}

void add_linked_namesakes(StrSet *namesakes, Str text, Str repository) {
    const Str name = str_after_last(repository, '/');
    Buf namesake = {0};
    for (size_t i = 0; i < COUNT_OF(FORGES); i++) {
        for (Str path = text; strset_count(namesakes) < MOST_NAMESAKES && skip_to_path(&path, str_of(FORGES[i]));) {
            const Str owner = leading_owner(path);
            if (!owner.length || !starts_with_name(str_from(path, owner.length + 1), name) ||
                starts_with_name(path, repository))
                continue;
            buf_clear(&namesake);
            buf_add_lower(&namesake, str_head(path, owner.length + 1 + name.length));
            strset_add(namesakes, buf_str(&namesake));
        }
    }
    buf_free(&namesake);
}
