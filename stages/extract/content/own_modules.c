#include "extract/content/own_modules.h"

#include "common/base/glob.h"
#include "common/base/table.h"

typedef struct {
    Str ecosystem, before, after, extension;
} Layout;

static VECTOR(Layout) layouts;

static void read_layout(void *context, const TableRow *row) {
    (void)context;
    const Str pattern = row->cells[1], before = str_before(pattern, '%');
    if (before.length == pattern.length)
        table_die(row, "the path needs a '%%' for the module's name");
    VECTOR_PUSH(layouts,
                (Layout){row->cells[0], before, str_from(pattern, before.length + 1), str_after_last(pattern, '.')});
}

bool is_importable(const Language *language) {
    return language && language->import_syntax.length && !str_is(language->import_syntax, "c");
}

static Str module_by_layout(const Layout *layout, Str path) {
    for (Str rest = path, part; rest.length; str_split(&rest, '/', &part)) {
        const Str name = str_before(str_before(rest, '/'), '.');
        if (glob_match(layout->after, str_from(rest, name.length)) &&
            glob_match(layout->before, str_head(path, path.length - rest.length)))
            return name;
    }
    return NO_STR;
}

void add_local_module(Buf *out, Str path) {
    if (!layouts.count)
        table_read("module-layouts", "ecosystem,path", read_layout, NULL);
    VECTOR_EACH(layout, layouts) {
        const Str name = str_ends(path, layout->extension) ? module_by_layout(layout, path) : NO_STR;
        if (name.length) {
            buf_format(out, "%.*s:%.*s", STR_ARG(layout->ecosystem), STR_ARG(name));
            return;
        }
    }
}
