/* Fuzzes one whole stage. Its main runs in this process with the arguments in FUZZ_ARGUMENTS; the fuzzer's bytes are
 * in the file `input`, and stand in for the argument TEXT. The linker sends the stage's _exit, input_open and
 * input_close here, so that a fatal error ends one run and leaves no file open. */
#include "common/base/input.h"
#include "common/base/json.h"
#include "common/record/report.h"

#include <fcntl.h>
#include <setjmp.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
int stage_main(int argc, char **argv);
__attribute__((noreturn)) void __wrap__exit(int code);
Input *__wrap_input_open(const char *path), *__real_input_open(const char *path);
void __wrap_input_close(Input *input), __real_input_close(Input *input);

static jmp_buf end_of_run;
static pid_t fuzzer; /* A stage may fork. */
static VECTOR(Input *) open_inputs;

void __wrap__exit(int code) {
    if (getpid() != fuzzer)
        _Exit(code);
    longjmp(end_of_run, 1);
}

Input *__wrap_input_open(const char *path) {
    VECTOR_PUSH(open_inputs, __real_input_open(path));
    return open_inputs.items[open_inputs.count - 1];
}

void __wrap_input_close(Input *input) {
    VECTOR_EACH(opened, open_inputs)
        if (*opened == input)
            *opened = NULL;
    __real_input_close(input);
}

static void run_stage(int argc, char **argv) {
    const int discard = open("/dev/null", O_WRONLY);
    fuzzer = getpid();
    if (!setjmp(end_of_run))
        stage_main(argc, argv);
    VECTOR_EACH(opened, open_inputs)
        __real_input_close(*opened);
    open_inputs.count = 0;
    report_watch(NULL);
    /* The stage closes standard output, and after a fatal error it leaves its temporary files open. */
    if (discard < 0 || dup2(discard, STDOUT_FILENO) < 0)
        abort();
    closefrom(discard);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Str bytes = {(const char *)data, size};
    Output *file = output_open("input");
    output_write(file, bytes);
    output_close(file);
    Arena arena = {0};
    VECTOR(char *) arguments = {0};
    for (Str rest = str_of(getenv("FUZZ_ARGUMENTS")), word; str_split(&rest, ' ', &word);)
        VECTOR_PUSH(arguments, (char *)str_copy(&arena, str_is(word, "TEXT") ? bytes : word).data);
    run_stage((int)arguments.count, arguments.items);
    VECTOR_FREE(arguments);
    arena_free(&arena);
    return 0;
}

static const char *const ODD_VALUES[] = {"null",
                                         "true",
                                         "0",
                                         "-1",
                                         "0.5",
                                         "1e308",
                                         "-1e308",
                                         "1e999",
                                         "2147483647",
                                         "-2147483648",
                                         "4294967296",
                                         "9223372036854775807",
                                         "-9223372036854775808",
                                         "\"\"",
                                         "\"\\t\"",
                                         "\"/\"",
                                         "\"@\"",
                                         "\"\\u00e9\"",
                                         "\"0000-01-01\"",
                                         "\"9999-12\"",
                                         "\"9999-12-31T23:59:59-14:00\"",
                                         "[]",
                                         "[null]",
                                         "[[]]",
                                         "[{}]",
                                         "[\"\"]",
                                         "[-1,9223372036854775807,9223372036854775807]",
                                         "{}"};

/* Changing bytes mostly breaks JSON, so half of the changes put an odd value in the place of a whole one. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static JsonParser parser;
    const Str text = {(const char *)data, size}, tail = str_from(text, seed / 2 % (size + 1));
    const size_t colon = seed % 2 ? str_find(tail, STR("\":")) : NOT_FOUND;
    const Str old = colon == NOT_FOUND ? NO_STR : json_source(json_parse_start(&parser, str_from(tail, colon + 2)));
    const Str odd = str_of(ODD_VALUES[(seed >> 16) % COUNT_OF(ODD_VALUES)]);
    if (!old.length || size - old.length + odd.length > room)
        return LLVMFuzzerMutate(data, size, room);
    const size_t at = (size_t)(old.data - text.data);
    memmove(data + at + odd.length, data + at + old.length, size - at - old.length);
    memcpy(data + at, odd.data, odd.length);
    return size - old.length + odd.length;
}
