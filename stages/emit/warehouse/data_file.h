/* A staged file of rows, plain or gzip, that knows its own size and checksum for the manifest. */
#ifndef SKILLMILL_DATA_FILE_H
#define SKILLMILL_DATA_FILE_H

#include "common/base/document.h"

typedef struct DataFile DataFile;

/* `name` is its path below `folder`; one that ends in ".gz" is compressed. */
DataFile *data_file_open(const char *folder, const char *name);
/* The lines that are waiting to be written. Append to them, and call data_file_end_row after each row. */
Buf *data_file_text(DataFile *file);
void data_file_end_row(DataFile *file);
/* The bytes that have reached the disk. */
int64_t data_file_size(const DataFile *file);
/* Frees the file, and adds it to `entries`, its table's list of files in the manifest. */
void data_file_close(DataFile *file, json_t *entries);

#endif
