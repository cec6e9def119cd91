/* Reads texts from standard input, one a line in hexadecimal, and prints for each whether our JSON reader and Jansson
 * agree: "valid", "invalid", or "differ". A valid text is also written again by our writer, for Jansson to compare. */
#include "common/base/input.h"
#include "common/base/json_writer.h"
#include "common/base/output.h"

#include <jansson.h>

static void rewrite(Buf *out, const Json *value) {
    if (json_is(value, JSON_KIND_STRING)) {
        json_write_str(out, NULL, json_str(value));
    } else if (json_is(value, JSON_KIND_ARRAY)) {
        json_open_array(out, NULL);
        JSON_EACH(item, value)
            rewrite(out, item);
        json_close_array(out);
    } else if (json_is(value, JSON_KIND_OBJECT)) {
        json_open_object(out, NULL);
        JSON_EACH_MEMBER(member, value) {
            Buf inner = {0};
            rewrite(&inner, member);
            json_write_str(out, NULL, json_key(member));
            buf_add_byte(out, ':');
            buf_add(out, buf_str(&inner));
            buf_free(&inner);
        }
        json_close_object(out);
    } else {
        json_put_value(out, NULL, value);
    }
}

static const char *compare(JsonParser *parser, Str text) {
    const size_t flags = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL;
    json_error_t error;
    json_t *theirs = json_loadb(text.data, text.length, flags, &error);
    const Json *ours = json_parse(parser, text);
    if (!theirs) {
        /* We accept huge numbers and lone surrogates on purpose. */
        const bool is_excused = json_error_code(&error) == json_error_numeric_overflow ||
                                strstr(error.text, "invalid Unicode") || strstr(error.text, "u0000") ||
                                strstr(error.text, "NUL byte");
        return !ours || is_excused ? "invalid" : "differ";
    }
    Buf again = {0};
    if (ours)
        rewrite(&again, ours);
    json_t *reread = json_loadb(buf_str(&again).data, again.length, flags, &error);
    const bool same = json_equal(theirs, reread);
    json_decref(theirs);
    json_decref(reread);
    buf_free(&again);
    return same ? "valid" : "differ";
}

int main(void) {
    Input *input = input_open("-");
    Output *output = output_open("-");
    JsonParser parser = {0};
    for (Str line; input_line(input, &line);) {
        /* Exactly as long as the text, so that ASan sees any read past its end. */
        char *text = allocate_zeroed(line.length / 2, 1);
        for (size_t i = 0; i < line.length / 2; i++)
            text[i] = (char)(hex_value(line.data[2 * i]) * 16 + hex_value(line.data[2 * i + 1]));
        output_line(output, str_of(compare(&parser, (Str){text, line.length / 2})));
        free(text);
    }
    json_parser_free(&parser);
    input_close(input);
    output_close(output);
    return 0;
}
