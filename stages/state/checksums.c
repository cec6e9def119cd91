/* Does the job of sha256sum, which without the processor's SHA instructions was a tenth of a whole run. */
#include "common/base/digest.h"
#include "common/record/report.h"
#include "state/tasks.h"

#include <fcntl.h>

static void add_checksum(Buf *out, const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        die_errno("%s: cannot open", path);
    Input *file = input_raw(descriptor, path);
    Sha256 sum = sha256_start();
    for (Str bytes; (bytes = input_peek(file, 1)).length; input_skip(file, bytes.length))
        sha256_add(&sum, bytes);
    if (input_error(file))
        die("%s: %s", path, input_error(file));
    input_close(file);
    sha256_finish(out, &sum);
}

void print_checksums(const char *const *operands, size_t count) {
    Buf line = {0};
    for (size_t i = 0; i < count; i++) {
        buf_clear(&line);
        add_checksum(&line, operands[i]);
        buf_format(&line, "  %s", operands[i]);
        emit_record(buf_str(&line));
    }
    buf_free(&line);
}
