/* The tables in each warehouse's SQL, appended to a buffer that the caller owns. No name needs quoting. */
#ifndef SKILLMILL_SQL_H
#define SKILLMILL_SQL_H

#include "emit/warehouse/schema.h"

typedef enum {
    DIALECT_SQLITE,
    DIALECT_POSTGRES,
    DIALECT_DUCKDB,
    DIALECT_BIGQUERY,
    DIALECT_SNOWFLAKE,
    DIALECT_CLICKHOUSE,
    DIALECT_COUNT
} Dialect;

const char *sql_type(Dialect dialect, ColumnType type);
/* The first `count` column names, with `separator` between them. */
void sql_add_names(Buf *out, const Table *table, size_t count, const char *separator);
/* `verb` is "CREATE TABLE" or the like. */
void sql_add_create(Buf *out, Dialect dialect, const char *verb, const Table *table);
/* Brings a table that an older release made up to date. For PostgreSQL and Snowflake; the others replace it. */
void sql_add_missing_columns(Buf *out, Dialect dialect, const Table *table);
/* An index for each column that has one, unless it is there already. */
void sql_add_indexes(Buf *out, const Table *table);

/* For psql: starts the transaction and leaves the tables there and empty. */
void postgres_add_start(Buf *out, size_t table_count);
void postgres_add_end(Buf *out, size_t table_count);

#endif
