/* The manifest.json of a folder of tables: each table's rows, and each of its files with its size and checksum. */
#ifndef SKILLMILL_TABLES_MANIFEST_H
#define SKILLMILL_TABLES_MANIFEST_H

#include "common/base/document.h"

/* The caller frees it with document_free. */
json_t *tables_manifest_new(void);
/* `files` is the list of one table, from document_array. */
void tables_manifest_add_file(json_t *files, Str path, int64_t rows, int64_t bytes, Str sha256);
/* Takes `files` over. */
void tables_manifest_add_table(json_t *manifest, const char *name, int64_t rows, json_t *files);
/* Writes it as a staged file. */
void tables_manifest_write(const json_t *manifest, const char *path);

#endif
