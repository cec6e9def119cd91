#include "state/document_lines.h"

#include "common/base/diagnostics.h"
#include "common/base/input.h"

#include <fcntl.h>

void each_document_line(const char *path, void (*handle)(void *context, json_t *object), void *context) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        die_errno("%s: cannot open", path);
    Input *input = input_raw(descriptor, path);
    for (Str line; input_line(input, &line);) {
        json_t *object = document_parse(line, path, input_line_number(input));
        handle(context, object);
        document_free(object);
    }
    if (input_error(input))
        die("%s: %s", path, input_error(input));
    input_close(input);
}
