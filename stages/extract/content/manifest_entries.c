#include "extract/content/manifest_entries.h"

#include "extract/content/imports.h"

enum { MOST_RENAMED = 1000, LONGEST_ENTRY = 240 };

void add_dependency(const Found *found, Str name) { add_package(found->facts->dependencies, found->ecosystem, name); }

/* A variable in a name stands for a version or a platform, as in "spark-core_${scala.version}". */
void add_coordinates(const Found *found, Str group, Str artifact) {
    const Str fixed = str_before(artifact, '$');
    if (fixed.length < artifact.length)
        artifact = str_head(fixed, fixed.length - (str_ends(fixed, STR("_")) || str_ends(fixed, STR("-"))));
    Buf name = {0};
    buf_format(&name, "%.*s:%.*s", STR_ARG(group), STR_ARG(artifact));
    if (group.length && artifact.length)
        add_dependency(found, buf_str(&name));
    buf_free(&name);
}

void add_renamed(const Found *found, Str alias, Str name) {
    add_dependency(found, name);
    if (!found->facts->renamed || strset_count(found->facts->renamed) >= MOST_RENAMED || !alias.length ||
        alias.length + name.length > LONGEST_ENTRY || str_equal(alias, name))
        return;
    Buf entry = {0};
    buf_format(&entry, "%.*s:%.*s=%.*s", STR_ARG(found->ecosystem), STR_ARG(alias), STR_ARG(name));
    strset_add(found->facts->renamed, buf_str(&entry));
    buf_free(&entry);
}

void add_own(const Found *found, Str name) {
    if (found->facts->own)
        add_package(found->facts->own, found->ecosystem, name);
}

void add_description(const Found *found, Str text) {
    if (found->facts->description && !found->facts->description->length)
        buf_add(found->facts->description, text);
}
