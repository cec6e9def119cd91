#include "common/base/files.h"
#include "common/record/options.h"
#include "common/record/report.h"
#include "describe.h"

static void write_schemas(const char *folder) {
    Buf path = {0}, text = {0};
    for (size_t i = 0; object_type_at(i); i++) {
        const ObjectType *object = object_type_at(i);
        if (!object->is_record)
            continue;
        buf_clear(&path);
        buf_clear(&text);
        buf_format(&path, "%s/%s.schema.json", folder, object->name);
        add_json_schema(&text, object);
        file_replace(buf_c_string(&path), buf_str(&text), false);
    }
    buf_free(&path);
    buf_free(&text);
}

static void write_declarations(const char *path) {
    Buf text = {0};
    add_profile_declarations(&text);
    file_replace(path, buf_str(&text), false);
    buf_free(&text);
}

int main(int argc, char **argv) {
    const Command command = {"describe", "SCHEMA_FOLDER TYPES_FILE",
                             "Writes the JSON Schemas and the site's types from the catalogue of fields.",
                             "make describe"};
    Arguments operands = command_start(&command, argc, argv);
    if (operands.count != 2)
        die_usage("give a folder and a file");
    write_schemas(operands.items[0]);
    write_declarations(operands.items[1]);
    VECTOR_FREE(operands);
    return (int)report_finish();
}
