#include "emit/warehouse/schema.h"

#include "common/base/diagnostics.h"
#include "common/record/catalogue.h"

static const ColumnType COLUMN_TYPES[] = {
    [VALUE_TEXT] = TYPE_TEXT,       [VALUE_CHOICE] = TYPE_TEXT, [VALUE_CONSTANT] = TYPE_TEXT,
    [VALUE_INTEGER] = TYPE_INTEGER, [VALUE_COUNT] = TYPE_COUNT, [VALUE_REAL] = TYPE_REAL,
    [VALUE_FLAG] = TYPE_FLAG,       [VALUE_DATE] = TYPE_DATE,   [VALUE_TIME] = TYPE_MOMENT,
    [VALUE_OBJECT] = TYPE_TEXT};

typedef VECTOR(Column) Columns;

static Schema built;
static Arena arena;

__attribute__((format(printf, 1, 2))) static const char *kept_text(const char *format, ...) {
    Buf text = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_format_list(&text, format, arguments);
    va_end(arguments);
    const char *kept = str_copy(&arena, buf_str(&text)).data;
    buf_free(&text);
    return kept;
}

static Column column_of(const Field *field, const char *prefix, Origin origin) {
    const Str references = field_rule_value(field, "references");
    return (Column){
        .name = field->column,
        .type = field->type.list_depth ? TYPE_LIST : COLUMN_TYPES[field->type.kind],
        .help = field->description,
        .path = kept_text("%s%s", prefix, field->name),
        .origin = origin,
        .references = references.length ? str_copy(&arena, references).data : NULL,
        .required = field_has_rule(field, "key") || field_has_rule(field, "identifies"),
        .indexed = origin == IN_ITEM && field_has_rule(field, "indexed"),
    };
}

static void add_columns_with_rule(Columns *columns, const ObjectType *object, const char *rule, Origin origin) {
    VECTOR_EACH(field, object->fields)
        if (field_has_rule(field, rule))
            VECTOR_PUSH(*columns, column_of(field, "", origin));
}

/* The fields of an inner object are columns of the same table. A list of objects may have a table of its own. */
static void add_value_columns(Columns *columns, const ObjectType *object, const char *prefix) {
    VECTOR_EACH(field, object->fields) {
        const ObjectType *inner = field->type.object;
        if (!field->column || field_has_rule(field, "key") || (inner && inner->table))
            continue;
        if (inner && !field->type.list_depth)
            add_value_columns(columns, inner, kept_text("%s%s.", prefix, field->name));
        else
            VECTOR_PUSH(*columns, column_of(field, prefix, IN_ITEM));
    }
}

static const Field *list_of(const ObjectType *owner, const ObjectType *item) {
    VECTOR_EACH(field, owner->fields)
        if (field->type.object == item)
            return field;
    return NULL;
}

/* Finds the list of a profile, or the list in such a list's items, that gives the rows. Returns the type of those
 * outer items, or NULL. */
static const ObjectType *find_lists(Table *table, const ObjectType *object) {
    VECTOR_EACH(field, object_type_named("profile")->fields) {
        const ObjectType *item = field->type.object;
        const Field *inner = item ? list_of(item, object) : NULL;
        if (item != object && !inner)
            continue;
        table->list = field->name;
        table->inner_list = inner ? inner->name : NULL;
        return inner ? item : NULL;
    }
    return NULL;
}

static void add_key_columns(Columns *columns, const Table *table, const ObjectType *object, const ObjectType *parent) {
    if (table->list)
        VECTOR_PUSH(*columns,
                    (Column){"developer_id", TYPE_TEXT, "The developer", "id", IN_PROFILE, "developers", true});
    if (parent)
        VECTOR_PUSH(*columns, (Column){kept_text("%s_ordinal", parent->name), TYPE_INTEGER,
                                       kept_text("The ordinal of the row in %s", parent->table),
                                       .origin = PARENT_ORDINAL, .required = true});
    add_columns_with_rule(columns, object, "key", IN_ITEM);
    if (!table->list && !object->ordinal_description)
        return;
    const char *help = object->ordinal_description ? object->ordinal_description : "The place in the list, from 1";
    VECTOR_PUSH(*columns, (Column){"ordinal", TYPE_INTEGER, help, .origin = ITEM_ORDINAL, .required = true});
}

/* Descriptions go into SQL, YAML and JSON without escapes. */
static void check_help(const Table *table, const char *help, const char *forbidden) {
    if (!help || !*help || strpbrk(help, forbidden))
        die("catalogue: the table '%s' and each of its columns need a description without %s", table->name, forbidden);
}

static Table table_of(const ObjectType *object) {
    Table table = {object->table, object->table_description};
    Columns columns = {0};
    const ObjectType *parent = find_lists(&table, object);
    add_key_columns(&columns, &table, object, parent);
    table.key_count = columns.count;
    if (parent)
        add_columns_with_rule(&columns, parent, "identifies", IN_PARENT);
    add_value_columns(&columns, object, "");
    table.columns = columns.items;
    table.column_count = columns.count;
    check_help(&table, table.help, "'\"\\");
    VECTOR_EACH(column, columns)
        check_help(&table, column->help, "\"\\");
    return table;
}

static TableId table_named(const char *name) {
    TableId id = 0;
    while (id < built.table_count && strcmp(built.tables[id].name, name) != 0)
        id++;
    return id;
}

const Schema *schema(void) {
    if (built.table_count)
        return &built;
    VECTOR(Table) tables = {0};
    for (size_t i = 0; object_type_at(i); i++)
        if (object_type_at(i)->table)
            VECTOR_PUSH(tables, table_of(object_type_at(i)));
    built = (Schema){tables.items, tables.count};
    built.developers = table_named("developers");
    built.vocabulary = table_named("vocabulary");
    built.activities = table_named("activities");
    if (built.activities + 1 != built.table_count)
        die("catalogue/types.tsv: the table 'activities' must be the last");
    return &built;
}
