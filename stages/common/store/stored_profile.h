/* A whole profile in profiles.db: its JSON, or if that is long a gzip member of it. Whole profiles would otherwise be
 * half of the file. */
#ifndef SKILLMILL_STORED_PROFILE_H
#define SKILLMILL_STORED_PROFILE_H

#include "common/store/database.h"

/* `packed` is working memory, which must last until the statement has run. */
void bind_stored_profile(const Database *database, sqlite3_stmt *statement, int parameter, Str json, Buf *packed);
/* Replaces the contents of `json`. A damaged profile ends the program. */
void read_stored_profile(const Database *database, sqlite3_stmt *statement, int column, Buf *json);

#endif
