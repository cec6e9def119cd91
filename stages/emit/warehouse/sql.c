#include "emit/warehouse/sql.h"

static const char *const TYPES[COLUMN_TYPE_COUNT][DIALECT_COUNT] = {
    [TYPE_TEXT] = {"TEXT", "text", "VARCHAR", "STRING", "VARCHAR", "String"},
    [TYPE_INTEGER] = {"INTEGER", "bigint", "BIGINT", "INTEGER", "BIGINT", "Int64"},
    [TYPE_REAL] = {"REAL", "double precision", "DOUBLE", "FLOAT", "DOUBLE", "Float64"},
    [TYPE_FLAG] = {"INTEGER", "boolean", "BOOLEAN", "BOOLEAN", "BOOLEAN", "Bool"},
    [TYPE_DATE] = {"TEXT", "date", "DATE", "DATE", "DATE", "Date32"},
    [TYPE_MOMENT] = {"TEXT", "timestamptz", "TIMESTAMPTZ", "TIMESTAMP", "TIMESTAMP_TZ", "DateTime64(0, 'UTC')"},
};

/* A table's comment starts with this, which tells it from a user's own of the same name. */
#define OWNER_MARK "skillmill: "

const char *sql_type(Dialect dialect, ColumnType type) {
    return TYPES[type == TYPE_LIST ? TYPE_TEXT : type == TYPE_COUNT ? TYPE_INTEGER : type][dialect];
}

void sql_add_names(Buf *out, const Table *table, size_t count, const char *separator) {
    for (size_t i = 0; i < count; i++)
        buf_format(out, "%s%s", i ? separator : "", table->columns[i].name);
}

static void add_column(Buf *out, Dialect dialect, const Column *column) {
    const char *type = sql_type(dialect, column->type);
    if (dialect == DIALECT_CLICKHOUSE && !column_is_never_null(column))
        buf_format(out, "  %s Nullable(%s)", column->name, type);
    else
        buf_format(out, "  %s %s", column->name, type);
    if (dialect != DIALECT_CLICKHOUSE && column_is_never_null(column))
        buf_add(out, STR(" NOT NULL"));
    /* SQLite only notes a reference; the others would check it row by row, which slows a load severalfold. */
    if (dialect == DIALECT_SQLITE && column->references)
        buf_format(out, " REFERENCES %s (id)", column->references);
}

void sql_add_create(Buf *out, Dialect dialect, const char *verb, const Table *table) {
    buf_format(out, "%s %s (\n", verb, table->name);
    for (size_t i = 0; i < table->column_count; i++) {
        buf_add(out, i ? STR(",\n") : NO_STR);
        add_column(out, dialect, &table->columns[i]);
    }
    buf_add(out, dialect == DIALECT_CLICKHOUSE ? STR("\n) ENGINE = MergeTree ORDER BY (") : STR(",\n  PRIMARY KEY ("));
    sql_add_names(out, table, table->key_count, ", ");
    buf_format(out, ")%s%s;\n", dialect == DIALECT_CLICKHOUSE ? "" : "\n)",
               dialect == DIALECT_SQLITE ? " WITHOUT ROWID" : "");
}

/* Snowflake cannot add a column that is never null to a table with rows. PostgreSQL's tables have just been emptied. */
void sql_add_missing_columns(Buf *out, Dialect dialect, const Table *table) {
    for (size_t i = table->key_count; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        const bool is_never_null = dialect == DIALECT_POSTGRES && column_is_never_null(column);
        buf_format(out, "ALTER TABLE %s ADD COLUMN IF NOT EXISTS %s %s%s;\n", table->name, column->name,
                   sql_type(dialect, column->type), is_never_null ? " NOT NULL" : "");
    }
}

void sql_add_indexes(Buf *out, const Table *table) {
    for (const Column *column = table->columns; column < table->columns + table->column_count; column++)
        if (column->indexed)
            buf_format(out, "CREATE INDEX IF NOT EXISTS %s_by_%s ON %s (%s);\n", table->name, column->name, table->name,
                       column->name);
}

/* An activities table from an earlier load is emptied even if none follows, so that nobody lingers in it. */
static void add_emptying(Buf *out, size_t table_count) {
    buf_add(out, STR("DO $$\nDECLARE\n  earlier regclass;\n  wanted boolean;\n  mark text;\nBEGIN\n"
                     "  FOR earlier, wanted IN SELECT to_regclass(format('%I.%I', current_schema(), column1)), column2 "
                     "FROM (VALUES"));
    for (size_t i = 0; i < schema()->table_count; i++)
        buf_format(out, "%s\n    ('%s', %s)", i ? "," : "", table_at(i)->name, i < table_count ? "true" : "false");
    buf_add(out, STR(") AS names\n  LOOP\n"
                     "    mark := obj_description(earlier, 'pg_class');\n"
                     "    IF mark LIKE '" OWNER_MARK "%' THEN\n"
                     "      EXECUTE format('TRUNCATE %s', earlier);\n"
                     "    ELSIF wanted AND earlier IS NOT NULL THEN\n"
                     "      RAISE 'the table % was not made by skillmill, so nothing was loaded', earlier\n"
                     "        USING HINT = 'Load into a schema of its own: PGOPTIONS=-csearch_path=NAME psql';\n"
                     "    END IF;\n  END LOOP;\nEND $$;\n"));
}

void postgres_add_start(Buf *out, size_t table_count) {
    buf_add(out, STR("\\set ON_ERROR_STOP on\n\\set QUIET on\n\\encoding UTF8\nBEGIN;\n"
                     "SET LOCAL client_min_messages = warning;\n"));
    add_emptying(out, table_count);
    for (const Table *table = table_at(0); table < table_at(table_count); table++) {
        sql_add_create(out, DIALECT_POSTGRES, "CREATE TABLE IF NOT EXISTS", table);
        sql_add_missing_columns(out, DIALECT_POSTGRES, table);
        buf_format(out, "COMMENT ON TABLE %s IS '" OWNER_MARK "%s';\n", table->name, table->help);
    }
}

void postgres_add_end(Buf *out, size_t table_count) {
    for (const Table *table = table_at(0); table < table_at(table_count); table++) {
        sql_add_indexes(out, table);
        buf_format(out, "ANALYZE %s;\n", table->name);
    }
    buf_add(out, STR("COMMIT;\n"));
}
