/* The types that the site's scripts are checked against. */
#include "common/base/strset.h"
#include "common/record/activity_kinds.h"
#include "describe.h"

static const char *const SCRIPT_TYPES[] = {
    [VALUE_TEXT] = "string",  [VALUE_CONSTANT] = "unknown", [VALUE_INTEGER] = "number",
    [VALUE_COUNT] = "number", [VALUE_REAL] = "number",      [VALUE_FLAG] = "boolean",
    [VALUE_DATE] = "string",  [VALUE_TIME] = "string",      [VALUE_OBJECT] = "object"};

/* "SkillYear" for skill_year, and "ProfileRecord" for a record. */
static void add_type_name(Buf *out, const ObjectType *object) {
    for (Str rest = str_of(object->name), word; str_split(&rest, '_', &word);) {
        buf_add_byte(out, (char)(word.data[0] - 'a' + 'A'));
        buf_add(out, str_from(word, 1));
    }
    if (object->is_record)
        buf_add(out, STR("Record"));
}

static void add_choices(Buf *out, FieldType type) {
    buf_add(out, type.list_depth ? STR("(") : NO_STR);
    for (Str rest = type.values, value; str_split(&rest, ',', &value);)
        buf_format(out, "\"%.*s\"%s", STR_ARG(value), rest.length ? " | " : "");
    buf_add(out, type.list_depth ? STR(")") : NO_STR);
}

static void add_type(Buf *out, FieldType type) {
    if (type.object)
        add_type_name(out, type.object);
    else if (type.kind == VALUE_CHOICE)
        add_choices(out, type);
    else
        buf_add(out, str_of(SCRIPT_TYPES[type.kind]));
    for (int depth = 0; depth < type.list_depth; depth++)
        buf_add(out, STR("[]"));
}

static void add_interfaces(Buf *out, const ObjectType *object, StrSet *declared) {
    if (!strset_add_new(declared, str_of(object->name)))
        return;
    buf_add(out, STR("\ninterface "));
    add_type_name(out, object);
    buf_add(out, STR(" {\n"));
    VECTOR_EACH(field, object->fields) {
        buf_format(out, "  %s%s: ", field->name, field_has_rule(field, "required") ? "" : "?");
        add_type(out, field->type);
        buf_add(out, STR(";\n"));
    }
    buf_add(out, STR("}\n"));
    VECTOR_EACH(field, object->fields)
        if (field->type.object)
            add_interfaces(out, field->type.object, declared);
}

void add_profile_declarations(Buf *out) {
    buf_add(out, STR("// `make describe` writes this file from schemas/catalogue/.\n\ninterface Counts {\n"));
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++)
        buf_format(out, "  %s?: number;\n", ACTIVITY_KINDS[kind].count_key);
    buf_add(out, STR("}\n"));
    StrSet declared = {0};
    add_interfaces(out, object_type_named("profile"), &declared);
    strset_free(&declared);
}
