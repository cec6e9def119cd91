/* Every script loads the NDJSON parts, which hold each value exactly, and replaces what an earlier load left. */
#include "emit/warehouse/companions.h"
#include "emit/warehouse/sql.h"

#define SHELL_START "set -euo pipefail\ncd \"$(dirname \"$0\")\"\n"

/* So that nobody lingers in the activities of an earlier load. */
static void add_stale_drops(Buf *out, size_t table_count, const char *before, const char *after) {
    for (size_t i = table_count; i < schema()->table_count; i++)
        buf_format(out, "%s%s%s\n", before, table_at(i)->name, after);
}

void add_duckdb_load(Buf *out, size_t table_count) {
    buf_add(out, STR("-- In this folder: duckdb DATABASE < load-duckdb.sql\n"
                     "-- It replaces the tables, and writes each as TABLE.parquet here.\n.bail on\nBEGIN;\n"));
    add_stale_drops(out, table_count, "DROP TABLE IF EXISTS ", ";");
    for (const Table *table = table_at(0); table < table_at(table_count); table++) {
        sql_add_create(out, DIALECT_DUCKDB, "CREATE OR REPLACE TABLE", table);
        buf_format(out, "COPY %s FROM '%s/part-*.ndjson.gz' (FORMAT json);\n", table->name, table->name);
    }
    buf_add(out, STR("COMMIT;\n"));
    for (const Table *table = table_at(0); table < table_at(table_count); table++)
        buf_format(out, "COPY %s TO '%s.parquet' (FORMAT parquet);\n", table->name, table->name);
}

/* CSV with control characters as quote and delimiter passes a line of JSON through untouched. */
void add_postgres_load(Buf *out, size_t table_count) {
    buf_add(out, STR("-- In this folder: psql -f load-postgres.sql DATABASE\n"));
    postgres_add_start(out, table_count);
    buf_add(out, STR("CREATE TEMPORARY TABLE skillmill_lines (line json) ON COMMIT DROP;\n"));
    for (const Table *table = table_at(0); table < table_at(table_count); table++)
        buf_format(out,
                   "\\copy skillmill_lines FROM PROGRAM 'gzip -dc %s/part-*.ndjson.gz'"
                   " (FORMAT csv, QUOTE E'\\x01', DELIMITER E'\\x02')\n"
                   "INSERT INTO %s SELECT r.* FROM skillmill_lines, json_populate_record(NULL::%s, line) AS r;\n"
                   "TRUNCATE skillmill_lines;\n",
                   table->name, table->name, table->name);
    postgres_add_end(out, table_count);
}

void add_bigquery_load(Buf *out, size_t table_count) {
    buf_add(out, STR("#!/usr/bin/env bash\n# Usage: bash load-bigquery.sh [PROJECT:]DATASET\n" SHELL_START
                     "dataset=${1:?give the dataset to load into}\n\n"
                     "load() {\n"
                     "    local part mode=--replace\n"
                     "    for part in \"$1\"/part-*.ndjson.gz; do\n"
                     "        bq load \"$mode\" --source_format=NEWLINE_DELIMITED_JSON \"$dataset.$1\" \"$part\" "
                     "\"./bigquery/$1.json\"\n"
                     "        mode=--noreplace\n"
                     "    done\n}\n\n"));
    add_stale_drops(out, table_count, "bq rm -f -t \"$dataset.", "\"");
    for (size_t i = 0; i < table_count; i++)
        buf_format(out, "load %s\n", table_at(i)->name);
}

/* DDL would end the transaction, so it all comes first. */
void add_snowflake_load(Buf *out, size_t table_count) {
    buf_add(out, STR("-- In this folder: snowsql -o exit_on_error=true -d DATABASE -s SCHEMA -f load-snowflake.sql\n"
                     "CREATE OR REPLACE TEMPORARY STAGE skillmill_parts FILE_FORMAT = (TYPE = JSON);\n"));
    add_stale_drops(out, table_count, "DROP TABLE IF EXISTS ", ";");
    for (const Table *table = table_at(0); table < table_at(table_count); table++) {
        sql_add_create(out, DIALECT_SNOWFLAKE, "CREATE TABLE IF NOT EXISTS", table);
        sql_add_missing_columns(out, DIALECT_SNOWFLAKE, table);
        buf_format(out, "PUT 'file://%s/part-*.ndjson.gz' @skillmill_parts/%s/;\n", table->name, table->name);
    }
    buf_add(out, STR("BEGIN;\n"));
    for (const Table *table = table_at(0); table < table_at(table_count); table++)
        buf_format(out,
                   "DELETE FROM %s;\n"
                   "COPY INTO %s FROM @skillmill_parts/%s/ MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE FORCE = TRUE;\n",
                   table->name, table->name, table->name);
    buf_add(out, STR("COMMIT;\n"));
}

void add_clickhouse_load(Buf *out, size_t table_count) {
    buf_add(out,
            STR("#!/usr/bin/env bash\n# Usage: bash load-clickhouse.sh [OPTION OF clickhouse-client]...\n" SHELL_START
                "client=(clickhouse-client \"$@\" --date_time_input_format=best_effort)\n\n"
                "run() { \"${client[@]}\" --query \"$1\" </dev/null; }\n"
                "load() { gzip -dc \"$1\"/part-*.ndjson.gz | \"${client[@]}\" --throw_if_no_data_to_insert=0 "
                "--query \"INSERT INTO $1 FORMAT JSONEachRow\"; }\n\n"));
    add_stale_drops(out, table_count, "run \"DROP TABLE IF EXISTS ", "\"");
    for (const Table *table = table_at(0); table < table_at(table_count); table++) {
        buf_add(out, STR("run \""));
        sql_add_create(out, DIALECT_CLICKHOUSE, "CREATE OR REPLACE TABLE", table);
        buf_format(out, "\"\nload %s\n", table->name);
    }
}
