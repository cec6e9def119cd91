/* Reads NDJSON with one JSON reader, and prints how many values the lines hold: json_readers own|jansson|none FILE.
 * Both readers get their lines in the same way, check them, decode their strings and visit every value.
 * "none" only splits the lines, which shows the cost that the two have in common. */
#include "common/base/diagnostics.h"
#include "common/base/input.h"
#include "common/base/json.h"
#include "common/base/output.h"

/* Jansson uses some of the same names. */
#define json_real jansson_real
#include <jansson.h>
#undef json_real

#include <inttypes.h>

static int64_t count_own(const Json *value) {
    int64_t count = value != NULL;
    JSON_EACH(item, value)
        count += count_own(item);
    JSON_EACH_MEMBER(member, value)
        count += count_own(member);
    return count;
}

static int64_t count_jansson(json_t *value) {
    int64_t count = value != NULL;
    for (size_t i = 0; i < json_array_size(value); i++)
        count += count_jansson(json_array_get(value, i));
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        count += count_jansson(json_object_iter_value(member));
    return count;
}

static int64_t read_with_jansson(Str line) {
    json_t *document = json_loadb(line.data, line.length, JSON_ALLOW_NUL, NULL);
    const int64_t count = count_jansson(document);
    json_decref(document);
    return count;
}

int main(int argc, char **argv) {
    set_program_name("json_readers");
    const Str reader = argc == 3 ? str_of(argv[1]) : NO_STR;
    const bool is_own = str_is(reader, "own"), is_jansson = str_is(reader, "jansson");
    if (!is_own && !is_jansson && !str_is(reader, "none"))
        die("usage: json_readers own|jansson|none FILE");
    Input *input = input_open(argv[2]);
    if (!input)
        die_errno("cannot open '%s'", argv[2]);

    JsonParser parser = {0};
    int64_t values = 0;
    for (Str line; input_line(input, &line);) {
        if (is_own)
            values += count_own(json_parse(&parser, line));
        else if (is_jansson)
            values += read_with_jansson(line);
    }
    if (input_error(input))
        die("%s: %s", argv[2], input_error(input));

    Buf result = {0};
    buf_format(&result, "%" PRId64 " lines, %" PRId64 " values", input_line_number(input), values);
    Output *output = output_open("-");
    output_line(output, buf_str(&result));
    output_close(output);
    buf_free(&result);
    json_parser_free(&parser);
    input_close(input);
    return EXIT_DONE;
}
