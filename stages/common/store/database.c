#include "common/store/database.h"

#include "common/base/diagnostics.h"

void database_check(const Database *database, int status) {
    if (status != SQLITE_OK)
        die("%s: %s", database->name, sqlite3_errmsg(database->handle));
}

Database database_open(const char *path, const char *name, int flags) {
    Database database = {.name = name};
    /* Counting allocations takes a lock each time. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    /* SQLite gives names such as ":memory:" and "file:x" a meaning of their own. */
    Buf plain = {0};
    buf_format(&plain, "%s%s", path[0] == '/' ? "" : "./", path);
    const int status = sqlite3_open_v2(buf_c_string(&plain), &database.handle, flags | SQLITE_OPEN_NOMUTEX, NULL);
    database_check(&database, status);
    buf_free(&plain);
    return database;
}

void database_close(Database *database) {
    for (sqlite3_stmt *statement; (statement = sqlite3_next_stmt(database->handle, NULL));)
        sqlite3_finalize(statement);
    database_check(database, sqlite3_close(database->handle));
    database->handle = NULL;
}

void database_run(const Database *database, const char *sql) {
    database_check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

sqlite3_stmt *database_prepare(const Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    database_check(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL));
    return statement;
}

bool database_step(const Database *database, sqlite3_stmt *statement) {
    if (sqlite3_step(statement) == SQLITE_ROW)
        return true;
    database_check(database, sqlite3_reset(statement));
    return false;
}

void database_bind_int(const Database *database, sqlite3_stmt *statement, int parameter, int64_t value) {
    database_check(database, sqlite3_bind_int64(statement, parameter, value));
}

void database_bind_text(const Database *database, sqlite3_stmt *statement, int parameter, Str text) {
    database_check(database,
                   sqlite3_bind_text64(statement, parameter, text.data, text.length, SQLITE_STATIC, SQLITE_UTF8));
}

Str database_bytes(sqlite3_stmt *statement, int column) {
    const char *data = sqlite3_column_blob(statement, column);
    return data ? (Str){data, (size_t)sqlite3_column_bytes(statement, column)} : NO_STR;
}
