#include "common/base/table.h"

#include "common/base/diagnostics.h"
#include "common/base/input.h"
#include "common/base/strset.h"
#include "common/base/text.h"

#include <dirent.h>
#include <errno.h>

typedef struct {
    Str name; /* below the vocabulary folder */
    const char *path;
    Str text;
} UserFile;

typedef struct {
    const char *columns;
    RowHandler handle;
    void *context;
} Request;

static VECTOR(UserFile) user_files;
static Arena user_text;
static StrSet names_read;

void table_die(const TableRow *row, const char *format, ...) {
    Buf message = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_format_list(&message, format, arguments);
    va_end(arguments);
    die("%s:%lld: %s", row->file, (long long)row->line, buf_c_string(&message));
}

static void load_user_file(const char *path, size_t name_start) {
    Input *input = input_open(path);
    if (!input)
        die_errno("%s: cannot open", path);
    const Str bytes = input_peek(input, (size_t)RECORD_LIMIT + 1);
    if (input_error(input))
        die("%s: %s", path, input_error(input));
    if (bytes.length > RECORD_LIMIT)
        die("%s: the table is over the limit of %d MiB", path, RECORD_LIMIT_MIB);
    Buf text = {0};
    text_add_valid(&text, bytes);
    if (str_find_byte(bytes, '\n') == NOT_FOUND)
        for (size_t i = 0; i < text.length; i++)
            if (text.data[i] == '\r')
                text.data[i] = '\n';
    const Str kept_path = str_copy(&user_text, str_of(path));
    VECTOR_PUSH(user_files,
                (UserFile){str_from(kept_path, name_start), kept_path.data, str_copy(&user_text, buf_str(&text))});
    buf_free(&text);
    input_close(input);
}

static bool is_table_file(Str name) { return str_equal_any_case(str_tail(name, 4), STR(".tsv")); }

static void load_user_folder(const char *folder, size_t name_start, bool is_top) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0 && (is_top || errno != ENOTDIR))
        die_errno("%s: cannot read the vocabulary folder", folder);
    for (int i = 0; i < count; i++) {
        const Str name = str_of(entries[i]->d_name);
        Buf path = {0};
        buf_format(&path, "%s/%s", folder, name.data);
        if (name.data[0] != '.' && is_table_file(name))
            load_user_file(path.data, name_start);
        else if (name.data[0] != '.' && is_top)
            load_user_folder(path.data, name_start, false);
        buf_free(&path);
        free(entries[i]);
    }
    free(entries);
}

void table_add_folder(const char *folder) {
    load_user_folder(folder, strlen(folder) + 1, true);
    if (!user_files.count)
        die("%s: the vocabulary folder holds no .tsv file", folder);
}

/* A spreadsheet puts quotes around a cell that holds a comma. */
static Str clean_cell(Str cell, bool is_users) {
    cell = str_trim(cell);
    if (is_users && cell.length >= 2 && str_starts(cell, STR("\"")) && str_drop(&cell, STR("\"")))
        cell = str_trim(str_from(cell, 1));
    return cell;
}

typedef VECTOR(size_t) ColumnMap;

/* For each cell of the line, the place of its name among the wanted columns. True if the first of those is there. */
static bool read_header(Str line, const char *columns, ColumnMap *map) {
    bool found = false;
    map->count = 0;
    for (Str cell; str_split(&line, '\t', &cell);) {
        size_t place = NOT_FOUND, index = 0;
        for (Str rest = str_of(columns), name; str_split(&rest, ',', &name); index++)
            if (str_equal_any_case(clean_cell(cell, true), name))
                place = index;
        found |= place == 0;
        VECTOR_PUSH(*map, place);
    }
    return found;
}

static void read_rows(const Request *request, Str text, TableRow row) {
    ColumnMap map = {0};
    bool has_header = false;
    for (Str line; str_split(&text, '\n', &line);) {
        row.line++;
        if (!str_trim(line).length || line.data[0] == '#')
            continue;
        if (!has_header) {
            has_header = read_header(line, request->columns, &map);
            continue;
        }
        memset(row.cells, 0, sizeof row.cells);
        size_t index = 0;
        for (Str cell; str_split(&line, '\t', &cell); index++) {
            cell = clean_cell(cell, row.is_users);
            if (index >= map.count && cell.length)
                table_die(&row, "the row has more cells than the header");
            if (index < map.count && map.items[index] != NOT_FOUND)
                row.cells[map.items[index]] = cell;
        }
        request->handle(request->context, &row);
    }
    if (!has_header)
        die("%s: no header row; it needs these columns, separated by tabs: %s", row.file, request->columns);
    VECTOR_FREE(map);
}

static bool belongs_to(Str file, const char *table) {
    return is_table_file(file) && str_skip(&file, str_of(table)) &&
           (file.length == strlen(".tsv") || str_starts(file, STR("/")));
}

bool table_has_users_file(const char *name) {
    VECTOR_EACH(file, user_files)
        if (belongs_to(file->name, name))
            return true;
    return false;
}

const StrList *tables_read(void) { return &names_read.strings; }

uint64_t table_checksum(const char *name) {
    enum { ODD_FACTOR = 1000003 };
    uint64_t sum = 0;
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++)
        if (belongs_to(str_of(file->name), name))
            sum = sum * ODD_FACTOR + str_hash(embedded_text(file));
    VECTOR_EACH(file, user_files)
        if (belongs_to(file->name, name))
            sum = sum * ODD_FACTOR + str_hash(file->text);
    return sum;
}

void table_read(const char *name, const char *columns, RowHandler handle, void *context) {
    strset_add(&names_read, str_of(name));
    const Request request = {columns, handle, context};
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++)
        if (belongs_to(str_of(file->name), name))
            read_rows(&request, embedded_text(file), (TableRow){.file = file->name});
    VECTOR_EACH(file, user_files)
        if (belongs_to(file->name, name))
            read_rows(&request, file->text, (TableRow){.file = file->path, .is_users = true});
}

Str table_text_with_spaces(Arena *arena, Str text) {
    char *copy = arena_bytes(arena, text.length + 1);
    size_t length = 0;
    for (; text.length; length++) {
        copy[length] = text.data[0];
        if (str_skip(&text, STR("\\s")))
            copy[length] = ' ';
        else
            text = str_from(text, 1);
    }
    return (Str){copy, length};
}
