#include "emit/warehouse/data_file.h"

#include "common/base/diagnostics.h"
#include "common/base/digest.h"
#include "emit/staging.h"
#include "emit/warehouse/tables_manifest.h"

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK_SIZE = 128 * 1024, GZIP_WINDOW_BITS = 15 + 16, MEMORY_LEVEL = 8 };

struct DataFile {
    Output *output;
    Buf name, text, packed;
    int64_t rows, bytes;
    Sha256 checksum;
    bool compressed;
    z_stream zlib;
};

DataFile *data_file_open(const char *folder, const char *name) {
    DataFile *file = allocate_zeroed(1, sizeof *file);
    buf_format(&file->name, "%s/%s", folder, name);
    file->output = staged_output(buf_c_string(&file->name));
    buf_set(&file->name, str_of(name));
    file->checksum = sha256_start();
    file->compressed = str_ends(str_of(name), STR(".gz"));
    if (file->compressed &&
        deflateInit2(&file->zlib, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        die("out of memory");
    return file;
}

Buf *data_file_text(DataFile *file) { return &file->text; }

int64_t data_file_size(const DataFile *file) { return file->bytes; }

static void store(DataFile *file, Str bytes) {
    sha256_add(&file->checksum, bytes);
    output_write(file->output, bytes);
    file->bytes += (int64_t)bytes.length;
}

static void store_compressed(DataFile *file, Str text, bool last) {
    file->zlib.next_in = (const Bytef *)text.data;
    file->zlib.avail_in = (uInt)text.length;
    do {
        file->zlib.next_out = (Bytef *)buf_reserve(&file->packed, CHUNK_SIZE);
        file->zlib.avail_out = CHUNK_SIZE;
        if (deflate(&file->zlib, last ? Z_FINISH : Z_NO_FLUSH) == Z_STREAM_ERROR)
            die("%s: cannot compress", buf_c_string(&file->name));
        store(file, (Str){file->packed.data, CHUNK_SIZE - file->zlib.avail_out});
    } while (!file->zlib.avail_out);
}

static void flush(DataFile *file, bool last) {
    if (file->compressed)
        store_compressed(file, buf_str(&file->text), last);
    else
        store(file, buf_str(&file->text));
    buf_clear(&file->text);
}

void data_file_end_row(DataFile *file) {
    buf_add_byte(&file->text, '\n');
    file->rows++;
    if (file->text.length >= CHUNK_SIZE)
        flush(file, false);
}

void data_file_close(DataFile *file, json_t *entries) {
    flush(file, true);
    output_close(file->output);
    sha256_finish(&file->text, &file->checksum);
    tables_manifest_add_file(entries, buf_str(&file->name), file->rows, file->bytes, buf_str(&file->text));
    if (file->compressed)
        deflateEnd(&file->zlib);
    buf_free(&file->name);
    buf_free(&file->text);
    buf_free(&file->packed);
    free(file);
}
