#include "emit/warehouse/tables_manifest.h"

#include "emit/staging.h"

#include <jansson.h>

enum { TABLES_SCHEMA = 1 };

json_t *tables_manifest_new(void) {
    json_t *manifest = document_object();
    document_set_str(manifest, "type", STR("tables"));
    document_set_int(manifest, "schema", TABLES_SCHEMA);
    document_set(manifest, "tables", document_array());
    return manifest;
}

void tables_manifest_add_file(json_t *files, Str path, int64_t rows, int64_t bytes, Str sha256) {
    json_t *file = document_object();
    document_set_str(file, "path", path);
    document_set_int(file, "rows", rows);
    document_set_int(file, "bytes", bytes);
    document_set_str(file, "sha256", sha256);
    document_append(files, file);
}

void tables_manifest_add_table(json_t *manifest, const char *name, int64_t rows, json_t *files) {
    json_t *table = document_object();
    document_set_str(table, "name", str_of(name));
    document_set_int(table, "rows", rows);
    document_set(table, "files", files);
    document_append(json_object_get(manifest, "tables"), table);
}

void tables_manifest_write(const json_t *manifest, const char *path) {
    Buf text = {0};
    document_add_text(&text, manifest, LAYOUT_ONE_LINE);
    staged_write(path, buf_str(&text));
    buf_free(&text);
}
