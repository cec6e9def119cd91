#include "extract/confined.h"

#include "common/base/diagnostics.h"
#include "common/base/input.h"
#include "common/base/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

__attribute__((noreturn)) static void run_child(void (*convert)(Buf *out, Str text), Str text, unsigned seconds,
                                                int descriptor) {
    on_failure(NULL); /* What there is to clean up is the parent's. */
    /* These fail only where a stricter limit holds already, or there is nothing to close. */
    (void)setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)signal(SIGABRT, SIG_DFL);
    (void)close(STDERR_FILENO);
    Buf converted = {0};
    convert(&converted, text);
    Output *output = output_to_descriptor(descriptor, "a pipe");
    output_write(output, buf_str(&converted));
    output_close(output);
    _exit(EXIT_DONE);
}

bool convert_confined(void (*convert)(Buf *out, Str text), Buf *out, Str text, unsigned seconds) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        die_errno("cannot make a pipe");
    Process child = {.pid = fork()};
    if (!child.pid) {
        (void)close(ends[0]); /* Else it would wait for ever on a parent that is gone. */
        run_child(convert, text, seconds, ends[1]);
    }
    if (child.pid < 0 || close(ends[1]))
        die_errno("cannot start a child process");
    child.from = input_raw(ends[0], "a pipe");
    buf_add(out, input_peek(child.from, SIZE_MAX));
    return process_finish(&child, NULL);
}
