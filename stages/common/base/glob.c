#include "common/base/glob.h"

/* Whether the element that starts `pattern` matches `c`. `length` gets the element's length. */
static bool element_matches(Str pattern, char c, size_t *length) {
    *length = 1;
    if (pattern.data[0] == '?')
        return c != '/';
    if (pattern.data[0] == '\\' && pattern.length > 1) {
        *length = 2;
        return pattern.data[1] == c;
    }
    const size_t close = pattern.data[0] == '[' ? str_find_byte(str_from(pattern, 2), ']') : NOT_FOUND;
    if (close == NOT_FOUND)
        return pattern.data[0] == c;
    *length = close + 3;
    Str set = str_head(str_from(pattern, 1), close + 1);
    const bool negated = str_skip(&set, STR("!")) || str_skip(&set, STR("^"));
    bool found = false;
    for (size_t i = 0; i < set.length; i++) {
        const bool is_range = i + 2 < set.length && set.data[i + 1] == '-';
        found |= c >= set.data[i] && c <= set.data[is_range ? i + 2 : i];
        if (is_range)
            i += 2;
    }
    return found != negated && c != '/';
}

/* Where to try again with one more byte taken by a star. */
typedef struct {
    Str pattern, path;
    bool set, whole_folders;
} Retry;

static bool retry_double_star(Retry *retry) {
    const size_t step = retry->whole_folders ? str_find_byte(retry->path, '/') : 0;
    if (!retry->set || !retry->path.length || step == NOT_FOUND)
        return false;
    retry->path = str_from(retry->path, step + 1);
    return true;
}

bool glob_match(Str pattern, Str path) {
    Retry star = {0}, double_star = {0};
    while (pattern.length || path.length) {
        size_t length = 0;
        if (str_skip(&pattern, STR("**"))) {
            const bool whole_folders = str_skip(&pattern, STR("/"));
            double_star = (Retry){pattern, path, true, whole_folders};
            star.set = false;
        } else if (str_skip(&pattern, STR("*"))) {
            star = (Retry){pattern, path, true, false};
        } else if (pattern.length && path.length && element_matches(pattern, path.data[0], &length)) {
            pattern = str_from(pattern, length);
            path = str_from(path, 1);
        } else if (star.set && star.path.length && star.path.data[0] != '/') {
            path = star.path = str_from(star.path, 1);
            pattern = star.pattern;
        } else if (retry_double_star(&double_star)) {
            path = double_star.path;
            pattern = double_star.pattern;
            star.set = false;
        } else {
            return false;
        }
    }
    return true;
}
