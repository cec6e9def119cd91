/* The vocabulary tables: the TSV files of schemas/, compiled in, and the user's own from --vocab.
 * Cells last for the whole run, so a caller may keep them without copying. */
#ifndef SKILLMILL_TABLE_H
#define SKILLMILL_TABLE_H

#include "common/base/str.h"

enum { TABLE_COLUMN_LIMIT = 12 };

typedef struct {
    Str cells[TABLE_COLUMN_LIMIT]; /* in the order that the caller asked for; trimmed */
    const char *file;
    int64_t line;
    bool is_users;
} TableRow;

typedef void (*RowHandler)(void *context, const TableRow *row);

/* A file that the build compiled in, named by its path below schemas/. The list ends with a NULL name. */
typedef struct {
    const char *name, *start, *end;
} EmbeddedFile;
extern const EmbeddedFile EMBEDDED_FILES[];

static inline Str embedded_text(const EmbeddedFile *file) {
    return (Str){file->start, (size_t)(file->end - file->start)};
}

void table_add_folder(const char *folder);
/* Visits the rows of NAME.tsv and of every table in NAME/: the built-in ones, then the user's. `columns` is a
 * comma-separated list of header names. The first must be there; any other that is missing reads as empty. */
void table_read(const char *name, const char *columns, RowHandler handle, void *context);
/* Whether --vocab has a file for that table, even one without rows. */
bool table_has_users_file(const char *name);
/* The names that table_read has been given so far. */
const StrList *tables_read(void);
/* Changes when any file of that table does. */
uint64_t table_checksum(const char *name);
/* A copy of text from a cell, with a space for each "\s". */
Str table_text_with_spaces(Arena *arena, Str text);
/* Ends the program with a message that names the row's file and line. */
__attribute__((format(printf, 2, 3), noreturn)) void table_die(const TableRow *row, const char *format, ...);

#endif
