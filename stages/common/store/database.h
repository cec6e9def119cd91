/* SQLite with every call checked: a failure ends the program with a message that names the file.
 * A Database owns its statements. Text and blobs that are bound must last until the statement has run. */
#ifndef SKILLMILL_DATABASE_H
#define SKILLMILL_DATABASE_H

#include "common/base/str.h"

#include <sqlite3.h>

typedef struct {
    sqlite3 *handle;
    const char *name; /* for messages */
} Database;

Database database_open(const char *path, const char *name, int flags);
void database_close(Database *database);
/* Takes the status that an SQLite function returned. */
void database_check(const Database *database, int status);
void database_run(const Database *database, const char *sql);
sqlite3_stmt *database_prepare(const Database *database, const char *sql);
/* True if it gave a row; otherwise the statement is ready to run again. */
bool database_step(const Database *database, sqlite3_stmt *statement);

/* Parameters count from 1, and columns from 0. */
void database_bind_int(const Database *database, sqlite3_stmt *statement, int parameter, int64_t value);
void database_bind_text(const Database *database, sqlite3_stmt *statement, int parameter, Str text);
/* It lasts until the statement moves on. */
Str database_bytes(sqlite3_stmt *statement, int column);

#endif
