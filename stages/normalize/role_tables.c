#include "normalize/role_tables.h"

#include "common/base/strset.h"

static StrSet group_names;
static VECTOR(StrList) groups;
static Arena arena;

static void read_group(void *context, const TableRow *row) {
    (void)context;
    const uint32_t id = strset_add(&group_names, row->cells[0]);
    VECTOR_COVER(groups, id);
    for (Str rest = row->cells[1], name; str_split(&rest, ',', &name);) {
        if (!language_named(str_trim(name)))
            table_die(row, "unknown language '%.*s'", STR_ARG(name));
        VECTOR_PUSH(groups.items[id], str_trim(name));
    }
}

static void add_languages(const TableRow *row, Str name, RoleScope *scope) {
    const uint32_t group = strset_find(&group_names, name);
    if (group != NO_ID) {
        VECTOR_EACH(member, groups.items[group])
            scope->is_for_language[language_named(*member)->index] = true;
    } else if (language_named(name)) {
        scope->is_for_language[language_named(name)->index] = true;
    } else {
        table_die(row, "unknown language or group '%.*s'", STR_ARG(name));
    }
}

RoleScope read_role_scope(const TableRow *row, Str role, Str languages) {
    if (!groups.count)
        table_read("language-groups", "group,languages", read_group, NULL);
    RoleScope scope = {job_role_with_id(role), arena_allocate(&arena, language_count(), sizeof(bool))};
    if (!scope.role)
        table_die(row, "unknown role '%.*s'; roles.tsv lists them", STR_ARG(role));
    for (Str name; str_split(&languages, ',', &name);)
        add_languages(row, str_trim(name), &scope);
    return scope;
}
