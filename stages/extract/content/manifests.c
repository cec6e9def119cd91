#include "extract/content/manifests.h"

#include "common/base/glob.h"
#include "common/base/json.h"
#include "extract/content/comments.h"
#include "extract/content/keyed_line.h"
#include "extract/content/manifest_entries.h"
#include "extract/content/xml_manifests.h"

/* Manifests that are programs or TOML are read by line, without their comments, and are not validated. */
struct ManifestKind {
    const char *pattern, *ecosystem;
    void (*read)(const Found *found, Str content);
    const char *comments; /* the language whose comments are taken out first */
};

/* The text after the next `open`, up to `close`; `rest` moves past it. */
static Str take_between(Str *rest, Str open, Str close) {
    const size_t at = str_find(*rest, open);
    *rest = at == NOT_FOUND ? NO_STR : str_from(*rest, at + open.length);
    const Str inside = str_head(*rest, str_find(*rest, close));
    *rest = str_from(*rest, inside.length + close.length);
    return str_trim(inside);
}

static Str between(Str text, Str open, Str close) { return take_between(&text, open, close); }

static Str take_quoted(Str *rest) {
    while (rest->length && !is_one_of(rest->data[0], "\"'"))
        *rest = str_from(*rest, 1);
    const Str quote = str_head(*rest, 1);
    return take_between(rest, quote, quote);
}

static Str first_quoted(Str text) { return take_quoted(&text); }

/* "requests[socks]>=2" gives "requests". */
static Str requirement_name(Str text) {
    size_t length = 0;
    while (length < text.length && (is_alphanumeric(text.data[length]) || is_one_of(text.data[length], "._-")))
        length++;
    return length == text.length || is_one_of(text.data[length], " \t<>=!~[;#@(") ? str_head(text, length) : NO_STR;
}

/* "npm:@scope/name@^1" installs that package under the dependency's name. */
static void read_json_dependency(const Found *found, Str name, Str version) {
    const Str place = str_before(version, ':');
    const bool is_platform = str_is(found->ecosystem, "composer") && str_find_byte(name, '/') == NOT_FOUND;
    if (str_is(place, "workspace") || str_is(place, "file") || str_is(place, "link"))
        add_own(found, name);
    else if (str_skip(&version, STR("npm:")) && version.length && !is_one_of(version.data[0], "^~0123456789"))
        add_renamed(found, name, str_head(version, 1 + str_before(str_from(version, 1), '@').length));
    else if (!is_platform)
        add_dependency(found, name);
}

static void read_json_manifest(const Found *found, Str content) {
    static const char *const SECTIONS[] = {"dependencies",         "devDependencies", "peerDependencies",
                                           "optionalDependencies", "require",         "require-dev"};
    JsonParser parser = {0};
    const Json *manifest = json_parse(&parser, content);
    add_own(found, json_get_str(manifest, "name"));
    add_description(found, json_get_str(manifest, "description"));
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++)
        JSON_EACH_MEMBER(version, json_get(manifest, SECTIONS[i]))
            read_json_dependency(found, json_key(version), json_str(version));
    JSON_EACH_MEMBER(folder, json_path(manifest, "autoload.psr-4"))
        add_own(found, str_before(json_key(folder), '\\'));
    json_parser_free(&parser);
}

static void read_requirements(const Found *found, Str content) {
    for (Str line; str_split(&content, '\n', &line);)
        add_dependency(found, str_or(requirement_name(str_trim(line)),
                                     requirement_name(
                                         between(str_starts(line, STR("#")) ? NO_STR : line, STR("#egg="), STR("&")))));
}

/* Reads the quoted requirements of a list that may span lines, and says whether it goes on. */
static bool read_requirement_list(const Found *found, Str line) {
    while (line.length) {
        if (line.data[0] == ']')
            return false;
        if (line.data[0] == '{')
            take_between(&line, STR("{"), STR("}"));
        else if (is_one_of(line.data[0], "\"'"))
            add_dependency(found, requirement_name(take_quoted(&line)));
        else
            line = str_from(line, 1);
    }
    return true;
}

/* The value of `key = value` anywhere in the text, and all that follows it. */
static Str value_of(Str text, Str key) {
    for (size_t at; (at = str_find(text, key)) != NOT_FOUND;) {
        const bool starts_word = !at || is_one_of(text.data[at - 1], " \t\n{(,:");
        text = str_trim(str_from(text, at + key.length));
        if (starts_word && (str_skip(&text, STR("=>")) || str_skip(&text, STR("=")) || str_skip(&text, STR(":"))))
            return str_trim(text);
    }
    return NO_STR;
}

static Str quoted_value_of(Str text, Str key) {
    const Str value = value_of(text, key);
    return value.length && is_one_of(value.data[0], "\"'") ? first_quoted(value) : NO_STR;
}

/* The lists of a dictionary that may span lines. Returns what follows it. */
static Str read_requirement_groups(const Found *found, Str text) {
    const Str groups = str_before(text, '}');
    for (Str rest = groups; str_find_byte(rest, ':') != NOT_FOUND;) {
        rest = str_trim(str_from(rest, str_find_byte(rest, ':') + 1));
        if (str_starts(rest, STR("[")))
            read_requirement_list(found, str_before(rest, ':'));
    }
    return str_from(text, groups.length);
}

static void read_setup_script(const Found *found, Str content) {
    const Str call = str_from(content, str_find(content, STR("setup(")));
    add_own(found, quoted_value_of(str_or(call, content), STR("name")));
    add_description(found, quoted_value_of(call, STR("description")));
    for (size_t at; (at = MIN(str_find(content, STR("_require")), content.length)) < content.length;) {
        content = str_from(content, at + strlen("_require"));
        str_skip(&content, STR("s"));
        content = str_trim(content);
        if (!str_skip(&content, STR("=")))
            continue;
        content = str_trim(content);
        if (str_starts(content, STR("{")))
            content = read_requirement_groups(found, content);
        else if (str_starts(content, STR("[")))
            for (Str line; str_split(&content, '\n', &line) && read_requirement_list(found, line);)
                continue;
    }
}

static void read_catalog_entry(const Found *found, Str value) {
    const Str group = quoted_value_of(value, STR("group"));
    const Str module = str_or(quoted_value_of(value, STR("module")), first_quoted(value));
    if (group.length)
        add_coordinates(found, group, quoted_value_of(value, STR("name")));
    else
        add_coordinates(found, str_before(module, ':'),
                        str_before(str_from(module, str_before(module, ':').length + 1), ':'));
}

/* `settings` is an inline table, or the lines under the dependency's own heading. */
static void read_toml_dependency(const Found *found, Str name, Str settings) {
    const Str package = quoted_value_of(settings, STR("package"));
    if (value_of(settings, STR("path")).length)
        add_own(found, name);
    else if (package.length)
        add_renamed(found, name, package);
    else if (!str_is(name, "python"))
        add_dependency(found, name);
}

static Str first_key(Str key) {
    return key.length && is_one_of(key.data[0], "\"'") ? first_quoted(key) : str_trim(str_before(key, '.'));
}

/* Returns whether the line leaves a list of requirements open. */
static bool read_toml_entry(const Found *found, Str section, Str line) {
    const Str key = str_trim(str_before(line, '=')), value = str_trim(str_from(line, str_before(line, '=').length + 1));
    const bool lists_dependencies =
        str_ends(section, STR("dependencies")) || str_is(section, "packages") || str_is(section, "dev-packages");
    const bool describes_package = str_is(section, "package") || str_is(section, "project") ||
                                   str_is(section, "tool.poetry") || str_is(section, "workspace.package");
    if (str_starts(value, STR("[")))
        return (lists_dependencies || str_is(key, "dependencies") || str_is(key, "dev-dependencies") ||
                str_is(section, "dependency-groups")) &&
               read_requirement_list(found, value);
    if (str_is(key, "name") && (describes_package || str_is(section, "lib")))
        add_own(found, first_quoted(value));
    else if (str_is(key, "description") && describes_package)
        add_description(found, first_quoted(value));
    else if (str_is(section, "libraries"))
        read_catalog_entry(found, value);
    else if (lists_dependencies && value.length)
        read_toml_dependency(found, first_key(key), str_from(line, str_before(key, '.').length + 1));
    return false;
}

/* Cargo.toml, pyproject.toml, Pipfile and Gradle's version catalogue. */
static void read_toml(const Found *found, Str content) {
    Str section = NO_STR;
    bool in_list = false;
    for (Str line; str_split(&content, '\n', &line);) {
        if (in_list) {
            in_list = read_requirement_list(found, line);
        } else if (str_starts(line, STR("["))) {
            section = between(line, STR("["), STR("]"));
            const Str name = between(section, STR("dependencies."), STR("."));
            if (name.length)
                read_toml_dependency(found, name, str_head(content, str_find(content, STR("\n["))));
        } else {
            in_list = read_toml_entry(found, section, line);
        }
    }
}

static void read_go_module(const Found *found, Str content) {
    bool in_block = false;
    for (Str line; str_split(&content, '\n', &line);) {
        line = str_trim(line);
        if (str_skip(&line, STR("module ")))
            add_own(found, str_before(str_trim(line), ' '));
        else if (str_starts(line, STR("require (")) || str_is(line, ")"))
            in_block = line.length > 1;
        else if ((in_block || str_skip(&line, STR("require "))) && !str_contains(line, STR("// indirect")))
            add_dependency(found, str_before(line, ' '));
    }
}

static void read_gradle_script(const Found *found, Str content) {
    for (Str line; str_split(&content, '\n', &line);) {
        Str coordinates = first_quoted(line), group = quoted_value_of(line, STR("group"));
        if (str_starts(line, STR("group ")) || str_starts(line, STR("namespace ")) ||
            str_starts(line, STR("applicationId ")))
            add_own(found, coordinates);
        else if (group.length)
            add_coordinates(found, group, quoted_value_of(line, STR("name")));
        else if (str_split(&coordinates, ':', &group) && !str_starts(coordinates, STR("/")))
            add_coordinates(found, group, str_before(coordinates, ':'));
    }
}

static void read_gems(const Found *found, Str content) {
    for (Str line; str_split(&content, '\n', &line);) {
        if (str_starts(line, STR("gem ")) || str_starts(line, STR("gem(")) || str_contains(line, STR("_dependency")))
            (value_of(line, STR("path")).length ? add_own : add_dependency)(found, first_quoted(line));
        else if (str_contains(line, STR(".name ")))
            add_own(found, first_quoted(line));
        else if (str_contains(line, STR(".summary ")))
            add_description(found, first_quoted(line));
    }
}

static void read_pubspec(const Found *found, Str content) {
    bool in_dependencies = false;
    size_t column = 0; /* of the dependencies' names */
    KeyedLine keyed, next;
    for (Str line; str_split(&content, '\n', &line);) {
        if (!read_keyed_line(line, &keyed))
            continue;
        if (!keyed.column) {
            in_dependencies = str_ends(keyed.key, STR("dependencies"));
            column = 0;
            if (str_is(keyed.key, "name"))
                add_own(found, keyed.value);
        } else if (in_dependencies && (!column || keyed.column == column)) {
            column = keyed.column;
            const bool is_local =
                read_keyed_line(str_before(content, '\n'), &next) && next.column > column && str_is(next.key, "path");
            (is_local ? add_own : add_dependency)(found, keyed.key);
        }
    }
}

static const ManifestKind KINDS[] = {
    {"package.json", "npm", read_json_manifest},
    {"composer.json", "composer", read_json_manifest},
    {"*requirements*.txt", "pypi", read_requirements},
    {"requirements*.in", "pypi", read_requirements},
    {"setup.py", "pypi", read_setup_script, "Python"},
    {"pyproject.toml", "pypi", read_toml, "TOML"},
    {"Pipfile", "pypi", read_toml, "TOML"},
    {"Cargo.toml", "cargo", read_toml, "TOML"},
    {"go.mod", "go", read_go_module},
    {"pom.xml", "maven", read_maven_project},
    {"build.gradle", "maven", read_gradle_script, "Gradle"},
    {"build.gradle.kts", "maven", read_gradle_script, "Gradle"},
    {"libs.versions.toml", "maven", read_toml, "TOML"},
    {"Gemfile", "gem", read_gems, "Ruby"},
    {"*.gemspec", "gem", read_gems, "Ruby"},
    {"*.[cfv][sb]proj", "nuget", read_dotnet_project},
    {"packages.config", "nuget", read_dotnet_project},
    {"Directory.Packages.props", "nuget", read_dotnet_project},
    {"pubspec.yaml", "pub", read_pubspec},
};

const ManifestKind *manifest_kind_of(Str path) {
    const Str name = str_after_last(path, '/');
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const Str pattern = str_of(KINDS[i].pattern);
        if (str_ends(name, str_tail(pattern, 2)) && glob_match(pattern, name))
            return &KINDS[i];
    }
    return NULL;
}

void read_manifest(const ManifestKind *kind, Str content, const ManifestFacts *facts) {
    Buf code = {0};
    str_skip(&content, STR("\xEF\xBB\xBF"));
    if (kind->comments) {
        add_code_lines(&code, comment_syntax_of(language_named(str_of(kind->comments))), content);
        content = buf_str(&code);
    }
    kind->read(&(Found){str_of(kind->ecosystem), facts}, content);
    buf_free(&code);
}
