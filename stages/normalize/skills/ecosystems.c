#include "normalize/skills/ecosystems.h"

#include "common/base/table.h"
#include "normalize/skills/detectors.h"

enum { SHORTEST_TELLING_NAME = 4 };

typedef struct {
    int64_t parts;
    bool imports_namespaces;
} Ecosystem;

static StrSet names, usual_own, standard_modules;
static VECTOR(Ecosystem) ecosystems;
static Buf key;

static void add_modules(StrSet *set, Str ecosystem, Str modules) {
    for (Str module; str_split(&modules, ',', &module);) {
        buf_clear(&key);
        buf_format(&key, "%.*s:", STR_ARG(ecosystem));
        buf_add_package_key(&key, str_trim(module));
        strset_add(set, buf_str(&key));
    }
}

static void read_ecosystem(void *context, const TableRow *row) {
    (void)context;
    const uint32_t id = strset_add(&names, row->cells[0]);
    VECTOR_COVER(ecosystems, id);
    if (!str_to_int(row->cells[1], &ecosystems.items[id].parts))
        table_die(row, "parts must be a whole number");
    ecosystems.items[id].imports_namespaces = str_is(row->cells[2], "namespaces");
    add_modules(&usual_own, row->cells[0], row->cells[3]);
}

static void read_standard_modules(void *context, const TableRow *row) {
    (void)context;
    add_modules(&standard_modules, row->cells[0], row->cells[1]);
}

static const Ecosystem *ecosystem_named(Str name) {
    if (!ecosystems.count) {
        table_read("ecosystems", "ecosystem,parts,imports,usual_own", read_ecosystem, NULL);
        table_read("standard-modules", "ecosystem,modules", read_standard_modules, NULL);
    }
    const uint32_t id = strset_find(&names, name);
    return id == NO_ID ? NULL : &ecosystems.items[id];
}

bool is_ecosystem(Str name) { return ecosystem_named(name) != NULL; }

static Str key_of(Str package) {
    buf_clear(&key);
    buf_add_package_key(&key, package);
    return buf_str(&key);
}

/* Where the name's first `count` parts end. */
static size_t end_of_parts(Str name, const char *separators, int64_t count) {
    size_t end = 0;
    while (end < name.length && !(is_one_of(name.data[end], separators) && end &&
                                  !is_one_of(name.data[end - 1], separators) && --count == 0))
        end++;
    return end;
}

/* The length of the longest start of `package` that is in the set and ends with a whole part, or 0. */
static size_t longest_start_in(const StrSet *set, Str package, size_t name_start) {
    for (size_t end = package.length; end > name_start; end--)
        if ((end == package.length || is_one_of(package.data[end], "/.:\\")) && strset_has(set, str_head(package, end)))
            return end;
    return 0;
}

bool is_standard_module(Str package) {
    const Str ecosystem = str_before(package, ':'), name = str_from(package, ecosystem.length + 1);
    /* In Go, only the standard library has no host. */
    if (str_is(ecosystem, "go"))
        return str_find_byte(str_before(name, '/'), '.') == NOT_FOUND;
    return is_ecosystem(ecosystem) && longest_start_in(&standard_modules, key_of(package), ecosystem.length + 1);
}

bool is_namespace(Str open_skill, const OwnCode *own) {
    const Ecosystem *ecosystem = ecosystem_named(str_before(open_skill, ':'));
    const Str name = str_from(open_skill, str_before(open_skill, ':').length + 1);
    return ecosystem && ecosystem->imports_namespaces && str_find_byte(name, ':') == NOT_FOUND &&
           str_find_byte(name, '/') == NOT_FOUND && !strset_has(&own->dependencies, key_of(open_skill));
}

Str real_package_name(const OwnCode *own, Str package) {
    const size_t name_start = str_before(package, ':').length + 1;
    const Str whole = key_of(package), alias = str_head(whole, longest_start_in(&own->aliases, whole, name_start));
    if (!alias.length || strset_has(&own->dependencies, alias))
        return package;
    return own->real_names.items[strset_find(&own->aliases, alias)];
}

bool is_hidden_by_own_module(Str package, const OwnCode *own) {
    const size_t name_start = str_before(package, ':').length + 1;
    const Str whole = key_of(package), module = str_head(whole, longest_start_in(&own->local, whole, name_start));
    const bool carries_name = own->repo_name.length && str_contains(module, buf_str(&own->repo_name));
    return module.length && !carries_name && !strset_has(&own->packages, module) &&
           !strset_has(&own->dependencies, module);
}

/* Java's own packages are a chain of folders; elsewhere the first part tells. */
static bool names_own_code(Str name, bool every_part, const OwnCode *own) {
    bool found = false;
    for (Str part; str_split(&name, '.', &part) && (every_part || !found);) {
        found = strset_has(&own->names, str_before(str_before(part, ':'), '\\'));
        if (!found)
            return false;
    }
    return found;
}

/* In "org.junit.Test" the last part is a class, not a package. */
static int64_t parts_before_class(Str name) {
    int64_t count = 0;
    for (Str part; str_split(&name, '.', &part) && !(count && part.length && is_upper(part.data[0]));)
        count++;
    return count;
}

static bool is_camel_case(Str word) {
    for (size_t i = 1; i < word.length; i++)
        if (is_upper(word.data[i]))
            return is_lower(word.data[0]);
    return false;
}

void buf_add_open_skill(Buf *out, Str package, const OwnCode *own) {
    const Str ecosystem = str_before(package, ':');
    if (!is_ecosystem(ecosystem) || is_standard_module(package))
        return;
    int64_t parts = ecosystem_named(ecosystem)->parts;
    const size_t name_start = ecosystem.length + 1;
    const Str whole = key_of(package), name = str_from(whole, name_start);
    if (!parts || !name.length || longest_start_in(&usual_own, whole, name_start) ||
        longest_start_in(&own->packages, whole, name_start))
        return;
    size_t end = longest_start_in(&own->dependencies, whole, name_start);
    const bool is_go = str_is(ecosystem, "go"), is_maven = str_is(ecosystem, "maven"),
               is_composer = str_is(ecosystem, "composer");
    if (!end &&
        ((is_maven && str_find_byte(name, ':') != NOT_FOUND) || (is_composer && str_find_byte(name, '/') != NOT_FOUND)))
        end = whole.length;
    if (!end) {
        /* "use 5.008" names a version, and "import testImplicits._" a value. */
        if ((ecosystem_named(ecosystem)->imports_namespaces && is_digit(name.data[0])) ||
            (is_maven && is_camel_case(str_before(str_from(package, name_start), '.'))))
            return;
        if (is_go && !str_starts(name, STR("git")) && !str_starts(name, STR("golang.org/")) &&
            !str_starts(name, STR("bitbucket.")))
            parts--;
        if (is_maven)
            parts = MIN(parts, parts_before_class(str_from(package, name_start)));
        const Str root = str_head(
            name, end_of_parts(name, is_go || str_is(ecosystem, "npm") ? "/" : "/.:\\", parts + (name.data[0] == '@')));
        /* A project's modules in other repositories tend to carry its name. */
        const bool carries_name =
            !is_go && own->repo_name.length >= SHORTEST_TELLING_NAME && str_contains(root, buf_str(&own->repo_name));
        if (carries_name || names_own_code(is_go ? NO_STR : root, is_maven, own))
            return;
        end = name_start + root.length;
    }
    /* PyPI and Cargo treat '_' and '-' alike; elsewhere the spelling is the package's own. */
    if (str_is(ecosystem, "pypi") || str_is(ecosystem, "cargo"))
        buf_add(out, str_head(whole, end));
    else
        buf_add_lower(out, str_head(package, end));
}
