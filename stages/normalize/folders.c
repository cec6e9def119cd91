#include "normalize/folders.h"

#include "common/vocab/job_roles.h"
#include "common/vocab/word_list.h"

enum { FOLDERS_PER_AREA = 2 };

static StrSet generic_names, package_roots, domains;
static Buf lower, area;

static Str in_lower_case(Str name) {
    buf_clear(&lower);
    buf_add_lower(&lower, name);
    return buf_str(&lower);
}

static bool is_listed(const StrSet *set, Str name) {
    if (!strset_count(&generic_names)) {
        word_list_load(&generic_names, "path-words", "words", "generic");
        word_list_load(&package_roots, "path-words", "words", "package root");
        word_list_load(&domains, "path-words", "words", "domain");
    }
    return strset_has(set, in_lower_case(name));
}

static bool says_something(Str name, Str project) {
    return name.length && !is_listed(&generic_names, name) && !str_equal_any_case(name, project);
}

static Str folders_of(Str path) { return str_head(path, path.length - str_after_last(path, '/').length); }

Str area_of_path(Arena *arena, Str path, Str project) {
    Str rest = folders_of(path), previous = NO_STR;
    size_t taken = 0;
    buf_clear(&area);
    for (Str folder; taken < FOLDERS_PER_AREA && str_split(&rest, '/', &folder);) {
        if (is_listed(&package_roots, folder) && is_listed(&domains, str_before(rest, '/'))) {
            str_split(&rest, '/', &folder);
            str_split(&rest, '/', &folder);
        } else if (says_something(folder, project) && !str_equal_any_case(folder, previous)) {
            if (taken++)
                buf_add_byte(&area, '/');
            buf_add(&area, folder);
            previous = folder;
        }
    }
    return str_copy(arena, buf_str(&area));
}

Str module_of_path(Str path, Str project) {
    const Str stem = str_before(str_after_last(path, '/'), '.');
    return says_something(stem, project) ? stem : NO_STR;
}

/* Xcode and .NET keep the tests of Shop in ShopTests/ and Shop.UnitTests/. */
static const JobRole *role_of_folder(Str name) {
    const bool is_test_project = str_ends(name, STR("Tests")) || str_ends(name, STR(".Test"));
    return job_role_of_folder(is_test_project ? STR("tests") : in_lower_case(name));
}

Str role_of_folders(Str path) {
    const JobRole *earliest = NULL;
    for (Str rest = folders_of(path), folder; str_split(&rest, '/', &folder);) {
        const JobRole *role = role_of_folder(folder);
        if (role && (!earliest || role->index < earliest->index))
            earliest = role;
    }
    return earliest ? earliest->id : NO_STR;
}
