#include "extract/content/notebook.h"

#include "common/base/json.h"

bool is_notebook(Str path) { return str_ends(path, STR(".ipynb")); }

static void add_code_cells(Buf *code, const Json *cells) {
    JSON_EACH(cell, cells) {
        if (!str_is(json_get_str(cell, "cell_type"), "code"))
            continue;
        const Json *source = json_get(cell, "source") ? json_get(cell, "source") : json_get(cell, "input");
        buf_add(code, json_str(source));
        JSON_EACH(line, source)
            buf_add(code, json_str(line));
        if (code->length && !str_ends(buf_str(code), STR("\n")))
            buf_add_byte(code, '\n');
    }
}

const Language *notebook_code(Str notebook, Buf *code) {
    JsonParser parser = {0};
    const Json *root = json_parse(&parser, notebook);
    buf_clear(code);
    add_code_cells(code, json_get(root, "cells"));
    JSON_EACH(sheet, json_get(root, "worksheets"))
        add_code_cells(code, json_get(sheet, "cells"));
    /* Notebooks were Python's alone before they named their kernel. */
    const Str kernel = str_or(json_str(json_path(root, "metadata.kernelspec.language")),
                              str_or(json_str(json_path(root, "metadata.language_info.name")), STR("python")));
    const Language *language = NULL;
    for (uint32_t i = 0; root && i < language_count(); i++)
        if (str_equal_any_case(language_at(i)->name, kernel))
            language = language_at(i);
    json_parser_free(&parser);
    return language;
}
