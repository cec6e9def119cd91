#include "emit/site/shelf.h"

#include "common/base/json_writer.h"
#include "emit/staging.h"

#include <inttypes.h>

static const char *file_path(Buf *path, const Shelf *shelf, size_t number) {
    buf_clear(path);
    buf_format(path, "%s/data/%s-%zu.js", shelf->folder->path, shelf->name, number);
    return buf_c_string(path);
}

static void buf_add_call(Buf *out, const SiteFolder *folder) {
    buf_format(out, "receiveData(\"%016" PRIx64 "\",", folder->stamp);
}

static void start_file(Shelf *shelf, Str first_key) {
    shelf->output = staged_output(file_path(&shelf->text, shelf, shelf->file_count));
    if (!shelf->file_count++)
        json_open_array(&shelf->first_keys, NULL);
    json_write_str(&shelf->first_keys, NULL, first_key);
    buf_clear(&shelf->text);
    buf_add_call(&shelf->text, shelf->folder);
    output_write(shelf->output, buf_str(&shelf->text));
    output_line(shelf->output, STR("["));
    shelf->written = 0;
}

static void end_file(Shelf *shelf) {
    if (!shelf->output)
        return;
    output_line(shelf->output, STR("]);"));
    output_close(shelf->output);
    shelf->output = NULL;
}

void shelf_add(Shelf *shelf, Str key, Str value) {
    /* Ending the file first gives a large value one of its own, so that its neighbours load without it. */
    if (shelf->written + key.length + value.length > shelf->file_bytes)
        end_file(shelf);
    if (!shelf->output)
        start_file(shelf, key);
    buf_clear(&shelf->text);
    json_open_array(&shelf->text, NULL);
    json_write_str(&shelf->text, NULL, key);
    buf_add_byte(&shelf->text, ',');
    output_write(shelf->output, buf_str(&shelf->text));
    output_write(shelf->output, value);
    output_line(shelf->output, STR("],"));
    shelf->written += shelf->text.length + value.length;
}

void shelf_close(Shelf *shelf) {
    end_file(shelf);
    json_close_array(&shelf->first_keys);
    json_write_source(&shelf->folder->catalog, shelf->name,
                      shelf->file_count ? buf_str(&shelf->first_keys) : STR("[]"));
    for (size_t number = shelf->file_count; staged_removal(file_path(&shelf->text, shelf, number));)
        number++;
    buf_free(&shelf->first_keys);
    buf_free(&shelf->text);
}

void write_catalog(SiteFolder *folder) {
    Buf path = {0}, script = {0};
    buf_format(&path, "%s/data/catalog.js", folder->path);
    buf_add_call(&script, folder);
    buf_add(&script, buf_str(&folder->catalog));
    buf_add(&script, STR("});\n"));
    staged_write(buf_c_string(&path), buf_str(&script));
    buf_free(&path);
    buf_free(&script);
    buf_free(&folder->catalog);
}
