/* A record's JSON Schema, with one line for each plain field. */
#include "common/base/json_writer.h"
#include "describe.h"

static const char *const JSON_TYPES[] = {
    [VALUE_TEXT] = "string",   [VALUE_CHOICE] = "string", [VALUE_INTEGER] = "integer",
    [VALUE_COUNT] = "integer", [VALUE_REAL] = "number",   [VALUE_FLAG] = "boolean",
    [VALUE_DATE] = "string",   [VALUE_TIME] = "string",   [VALUE_OBJECT] = "object"};

static void add_members(Buf *out, const ObjectType *object, int indent);

static void add_constant(Buf *out, Str value) {
    int64_t number = 0;
    buf_add(out, STR("\"const\": "));
    (str_to_int(value, &number) ? buf_add : json_add_string)(out, value);
}

static void add_choices(Buf *out, Str values) {
    buf_add(out, STR(", \"enum\": ["));
    for (Str value; str_split(&values, ',', &value);) {
        json_add_string(out, value);
        buf_add(out, values.length ? STR(", ") : STR("]"));
    }
}

/* The keywords of a schema, without its braces. */
static void add_keywords(Buf *out, FieldType type, int indent) {
    if (type.list_depth) {
        type.list_depth--;
        buf_add(out, STR("\"type\": \"array\", \"items\": {"));
        add_keywords(out, type, indent);
        buf_add_byte(out, '}');
        return;
    }
    if (type.kind == VALUE_CONSTANT) {
        add_constant(out, type.values);
        return;
    }
    buf_format(out, "\"type\": \"%s\"", JSON_TYPES[type.kind]);
    if (type.kind == VALUE_TEXT || type.kind == VALUE_TIME)
        buf_add(out, STR(", \"minLength\": 1"));
    if (type.kind == VALUE_DATE)
        buf_add(out, STR(", \"pattern\": \"^\\\\d{4}-\\\\d\\\\d-\\\\d\\\\d$\""));
    if (type.kind == VALUE_CHOICE)
        add_choices(out, type.values);
    if (type.has_least)
        buf_format(out, ", \"minimum\": %lld", (long long)type.least);
    if (type.has_most)
        buf_format(out, ", \"maximum\": %lld", (long long)type.most);
    if (type.object)
        add_members(out, type.object, indent);
}

static void add_required(Buf *out, const ObjectType *object) {
    const char *const *keys = keys_with_rule(object->name, "required", NULL);
    if (!*keys)
        return;
    buf_format(out, ", \"required\": [%s", object->is_record ? "\"type\", " : "");
    for (; *keys; keys++)
        buf_format(out, "\"%s\"%s", *keys, keys[1] ? ", " : "]");
}

static void add_description(Buf *out, const char *description) {
    if (!description || !*description)
        return;
    buf_add(out, STR("\"description\": "));
    json_add_string(out, str_of(description));
    buf_add(out, STR(", "));
}

static void add_members(Buf *out, const ObjectType *object, int indent) {
    buf_add(out, STR(", \"additionalProperties\": false"));
    add_required(out, object);
    buf_add(out, STR(", \"properties\": {"));
    if (object->is_record)
        buf_format(out, "\n  \"type\": {\"const\": \"%s\"},", object->name);
    VECTOR_EACH(field, object->fields) {
        buf_format(out, "%s\n%*s\"%s\": {", field == object->fields.items ? "" : ",", indent + 2, "", field->name);
        add_description(out, field->description);
        add_keywords(out, field->type, indent + 2);
        buf_add_byte(out, '}');
    }
    buf_format(out, "\n%*s}", indent, "");
}

void add_json_schema(Buf *out, const ObjectType *record) {
    buf_format(out,
               "{\"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n"
               " \"$comment\": \"`make describe` writes this file from schemas/catalogue/.\",\n"
               " \"title\": \"%s\", ",
               record->name);
    add_description(out, record->description);
    add_keywords(out, (FieldType){VALUE_OBJECT, .object = record}, 0);
    buf_add(out, STR("}\n"));
}
