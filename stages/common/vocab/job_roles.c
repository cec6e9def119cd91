#include "common/vocab/job_roles.h"

#include "common/base/strset.h"
#include "common/base/table.h"

typedef struct {
    StrSet keys;
    StrList values;
} TextMap;

static TextMap folder_roles, language_roles, word_kinds;
static StrSet role_ids;
static VECTOR(JobRole) roles;
static VECTOR(WorkKind) kinds;

static void map_each(TextMap *map, Str keys, Str value) {
    for (Str key; str_split(&keys, ',', &key);) {
        const uint32_t id = strset_add(&map->keys, str_trim(key));
        VECTOR_COVER(map->values, id);
        map->values.items[id] = value;
    }
}

static void read_role(void *context, const TableRow *row) {
    (void)context;
    JobRole role = {row->cells[0], row->cells[1], 100, row->cells[5], strset_add(&role_ids, row->cells[0])};
    if (row->cells[4].length && (!str_to_int(row->cells[4], &role.percent) || role.percent < 1 || role.percent > 100))
        table_die(row, "the percent must be a whole number from 1 to 100");
    VECTOR_COVER(roles, role.index);
    roles.items[role.index] = role;
    map_each(&folder_roles, row->cells[2], row->cells[0]);
    map_each(&language_roles, row->cells[3], row->cells[0]);
}

static void read_kind(void *context, const TableRow *row) {
    (void)context;
    int64_t percent = 0;
    if (!str_to_int(row->cells[1], &percent) || percent < 0 || percent > 100)
        table_die(row, "the percent must be a whole number from 0 to 100");
    int64_t for_themes = 100;
    if (row->cells[4].length && (!str_to_int(row->cells[4], &for_themes) || for_themes < 0 || for_themes > 200))
        table_die(row, "the percent for themes must be a whole number from 0 to 200");
    VECTOR_PUSH(kinds, (WorkKind){row->cells[0], row->cells[2], (double)percent / 100, (double)for_themes / 100});
    map_each(&word_kinds, row->cells[3], row->cells[0]);
}

static void load(void) {
    if (kinds.count)
        return;
    table_read("roles", "id,name,folders,languages,percent,yields_to", read_role, NULL);
    table_read("work-kinds", "kind,percent,phrase,words,themes", read_kind, NULL);
}

static Str look_up(const TextMap *map, Str key) {
    load();
    const uint32_t id = strset_find(&map->keys, key);
    return id == NO_ID ? NO_STR : map->values.items[id];
}

const JobRole *job_role_with_id(Str id) {
    load();
    const uint32_t index = id.length ? strset_find(&role_ids, id) : NO_ID;
    return index == NO_ID ? NULL : &roles.items[index];
}

const JobRole *job_role_of_folder(Str lower_case_name) {
    return job_role_with_id(look_up(&folder_roles, lower_case_name));
}

Str job_role_of_language(Str name) { return look_up(&language_roles, name); }

const WorkKind *work_kind_with_id(Str id) {
    load();
    VECTOR_EACH(kind, kinds)
        if (str_equal(kind->id, id))
            return kind;
    return NULL;
}

const WorkKind *work_kind_of_word(Str lower_case_word) {
    const Str id = look_up(&word_kinds, lower_case_word);
    return id.length ? work_kind_with_id(id) : NULL;
}
