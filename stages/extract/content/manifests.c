#include "extract/content/manifests.h"

#include "common/base/glob.h"
#include "common/base/json.h"
#include "extract/content/imports.h"

/* Manifests are read as loosely as they are written: by line, with no attempt to validate. */
typedef struct {
    Str ecosystem;
    StrSet *dependencies, *own;
} Found;

struct ManifestKind {
    const char *pattern, *ecosystem;
    void (*read)(const Found *found, Str content);
};

static void add_dependency(const Found *found, Str name) { add_package(found->dependencies, found->ecosystem, name); }

static void add_own(const Found *found, Str name) {
    if (found->own)
        add_package(found->own, found->ecosystem, name);
}

static void add_coordinates(const Found *found, Str group, Str artifact) {
    Buf name = {0};
    buf_format(&name, "%.*s:%.*s", STR_ARG(group), STR_ARG(artifact));
    if (group.length && artifact.length)
        add_dependency(found, buf_str(&name));
    buf_free(&name);
}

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

static void read_json_manifest(const Found *found, Str content) {
    static const char *const SECTIONS[] = {"dependencies",         "devDependencies", "peerDependencies",
                                           "optionalDependencies", "require",         "require-dev"};
    JsonParser parser = {0};
    const Json *manifest = json_parse(&parser, content);
    add_own(found, json_get_str(manifest, "name"));
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        JSON_EACH_MEMBER(version, json_get(manifest, SECTIONS[i])) {
            const Str name = json_key(version), place = str_before(json_str(version), ':');
            const bool is_platform = str_is(found->ecosystem, "composer") && str_find_byte(name, '/') == NOT_FOUND;
            if (str_is(place, "workspace") || str_is(place, "file") || str_is(place, "link"))
                add_own(found, name);
            else if (!is_platform)
                add_dependency(found, name);
        }
    }
    JSON_EACH_MEMBER(folder, json_path(manifest, "autoload.psr-4"))
        add_own(found, str_before(json_key(folder), '\\'));
    json_parser_free(&parser);
}

static void read_requirements(const Found *found, Str content) {
    for (Str line; str_split(&content, '\n', &line);)
        add_dependency(found, requirement_name(str_trim(line)));
}

/* Reads the quoted requirements of a list that may span lines, and says whether it goes on. */
static bool read_requirement_list(const Found *found, Str line) {
    for (line = str_before(line, '#'); line.length;) {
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

static void read_setup_script(const Found *found, Str content) {
    bool in_list = false;
    for (Str line; str_split(&content, '\n', &line);) {
        const Str key = str_trim(str_before(line, '=')),
                  value = str_trim(str_from(line, str_before(line, '=').length + 1));
        if (in_list)
            in_list = read_requirement_list(found, line);
        else if (str_is(key, "name"))
            add_own(found, first_quoted(value));
        else if ((str_ends(key, STR("_requires")) || str_ends(key, STR("_require"))) && str_starts(value, STR("[")))
            in_list = read_requirement_list(found, value);
    }
}

static void read_catalog_entry(const Found *found, Str value) {
    const Str module = first_quoted(value);
    if (str_contains(value, STR("group =")))
        add_coordinates(found, between(value, STR("group = \""), STR("\"")),
                        between(value, STR("name = \""), STR("\"")));
    else
        add_coordinates(found, str_before(module, ':'),
                        str_before(str_from(module, str_before(module, ':').length + 1), ':'));
}

/* Cargo.toml, pyproject.toml, Pipfile and Gradle's version catalogue. */
static void read_toml(const Found *found, Str content) {
    Str section = NO_STR;
    bool in_list = false;
    for (Str line; str_split(&content, '\n', &line);) {
        line = str_trim(line);
        const Str key = str_trim(str_before(line, '=')),
                  value = str_trim(str_from(line, str_before(line, '=').length + 1));
        const bool lists_dependencies =
            str_ends(section, STR("dependencies")) || str_is(section, "packages") || str_is(section, "dev-packages");
        if (in_list) {
            in_list = read_requirement_list(found, line);
        } else if (str_starts(line, STR("["))) {
            section = between(line, STR("["), STR("]"));
            add_dependency(found, between(section, STR("dependencies."), STR(".")));
        } else if (str_is(key, "name") &&
                   (str_is(section, "package") || str_is(section, "project") || str_is(section, "tool.poetry"))) {
            add_own(found, first_quoted(value));
        } else if (str_starts(value, STR("["))) {
            if (lists_dependencies || str_is(key, "dependencies") || str_is(section, "dependency-groups"))
                in_list = read_requirement_list(found, value);
        } else if (str_is(section, "libraries") && !str_starts(line, STR("#"))) {
            read_catalog_entry(found, value);
        } else if (lists_dependencies && value.length && !str_is(key, "python")) {
            (str_contains(value, STR("path =")) ? add_own : add_dependency)(found, str_before(key, '.'));
        }
    }
}

static void read_go_module(const Found *found, Str content) {
    bool in_block = false;
    for (Str line; str_split(&content, '\n', &line);) {
        line = str_trim(line);
        if (str_skip(&line, STR("module ")))
            add_own(found, str_trim(line));
        else if (str_starts(line, STR("require (")) || str_is(line, ")"))
            in_block = line.length > 1;
        else if ((in_block || str_skip(&line, STR("require "))) && !str_ends(line, STR("indirect")))
            add_dependency(found, str_before(line, ' '));
    }
}

static void read_maven_project(const Found *found, Str content) {
    Str header = str_head(content, MIN(str_find(content, STR("<dependenc")), str_find(content, STR("<build>"))));
    const size_t parent_end = str_find(header, STR("</parent>"));
    const Str own_group =
        parent_end == NOT_FOUND ? NO_STR : between(str_from(header, parent_end), STR("<groupId>"), STR("<"));
    add_own(found, str_or(own_group, between(header, STR("<groupId>"), STR("<"))));
    while (content.length) {
        const Str dependency = take_between(&content, STR("<dependency>"), STR("</dependency>"));
        add_coordinates(found, between(dependency, STR("<groupId>"), STR("<")),
                        between(dependency, STR("<artifactId>"), STR("<")));
    }
}

static void read_gradle_script(const Found *found, Str content) {
    for (Str line; str_split(&content, '\n', &line);) {
        line = str_trim(line);
        Str coordinates = first_quoted(line), group = NO_STR;
        if (str_starts(line, STR("group ")) || str_starts(line, STR("namespace ")) ||
            str_starts(line, STR("applicationId ")))
            add_own(found, coordinates);
        else if (!str_starts(line, STR("//")) && str_split(&coordinates, ':', &group) &&
                 !str_starts(coordinates, STR("/")))
            add_coordinates(found, group, str_before(coordinates, ':'));
    }
}

static void read_gems(const Found *found, Str content) {
    for (Str line; str_split(&content, '\n', &line);) {
        line = str_trim(str_before(line, '#'));
        if (str_starts(line, STR("gem ")) || str_contains(line, STR("_dependency")))
            add_dependency(found, first_quoted(line));
        else if (str_contains(line, STR(".name ")))
            add_own(found, first_quoted(line));
    }
}

static void read_dotnet_project(const Found *found, Str content) {
    add_own(found, between(content, STR("<RootNamespace>"), STR("<")));
    while (content.length) {
        const Str tag = take_between(&content, STR("<"), STR(">"));
        if (str_starts(tag, STR("PackageReference ")) || str_starts(tag, STR("PackageVersion ")))
            add_dependency(found, between(tag, STR("Include=\""), STR("\"")));
        else if (str_starts(tag, STR("package ")))
            add_dependency(found, between(tag, STR(" id=\""), STR("\"")));
    }
}

static void read_pubspec(const Found *found, Str content) {
    bool in_dependencies = false;
    for (Str line; str_split(&content, '\n', &line);) {
        if (line.length && is_letter(line.data[0]))
            in_dependencies = str_ends(str_before(line, ':'), STR("dependencies"));
        if (str_skip(&line, STR("name:")))
            add_own(found, str_trim(line));
        else if (in_dependencies && str_skip(&line, STR("  ")))
            add_dependency(found, str_before(line, ':'));
    }
}

static const ManifestKind KINDS[] = {
    {"package.json", "npm", read_json_manifest},
    {"composer.json", "composer", read_json_manifest},
    {"*requirements*.txt", "pypi", read_requirements},
    {"requirements*.in", "pypi", read_requirements},
    {"setup.py", "pypi", read_setup_script},
    {"pyproject.toml", "pypi", read_toml},
    {"Pipfile", "pypi", read_toml},
    {"Cargo.toml", "cargo", read_toml},
    {"go.mod", "go", read_go_module},
    {"pom.xml", "maven", read_maven_project},
    {"build.gradle", "maven", read_gradle_script},
    {"build.gradle.kts", "maven", read_gradle_script},
    {"libs.versions.toml", "maven", read_toml},
    {"Gemfile", "gem", read_gems},
    {"*.gemspec", "gem", read_gems},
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

void read_manifest(const ManifestKind *kind, Str content, StrSet *dependencies, StrSet *own) {
    str_skip(&content, STR("\xEF\xBB\xBF"));
    kind->read(&(Found){str_of(kind->ecosystem), dependencies, own}, content);
}
