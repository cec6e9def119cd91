#include "common/base/document.h"

#include "common/base/diagnostics.h"
#include "common/base/files.h"
#include "common/base/text.h"

#include <jansson.h>

enum { DELETE_CHARACTER = 0x7F };

static void *allocate_or_die(size_t size) { return reallocate(NULL, 1, size); }

void document_install_allocator(void) { json_set_alloc_funcs(allocate_or_die, free); }

static json_t *checked(json_t *value) {
    if (!value)
        die("cannot make a JSON value");
    return value;
}

json_t *document_object(void) { return checked(json_object()); }

json_t *document_array(void) { return checked(json_array()); }

static size_t announced_length(uint8_t first) {
    if (first < 0xC2 || first > 0xF4)
        return 1;
    if (first < 0xE0)
        return 2;
    return first < 0xF0 ? 3 : 4;
}

/* The first byte, and those of the continuation bytes it announces that do follow. */
static size_t broken_sequence_length(Str text) {
    const size_t limit = MIN(text.length, announced_length((uint8_t)text.data[0]));
    size_t length = 1;
    while (length < limit && ((uint8_t)text.data[length] & 0xC0) == 0x80)
        length++;
    return length;
}

/* Unlike text_add_valid it guesses no encoding: a guess would turn a path into that of another file. */
static void add_repaired(Buf *out, Str text) {
    while (text.length) {
        size_t length = utf8_length(text);
        if (length) {
            buf_add(out, str_head(text, length));
        } else {
            text_add_character(out, REPLACEMENT_CHARACTER);
            length = broken_sequence_length(text);
        }
        text = str_from(text, length);
    }
}

json_t *document_string(Str text) {
    if (utf8_valid(text))
        return checked(json_stringn(str_or(text, NO_STR).data, text.length));
    Buf repaired = {0};
    add_repaired(&repaired, text);
    json_t *string = checked(json_stringn(repaired.data, repaired.length));
    buf_free(&repaired);
    return string;
}

void document_free(json_t *value) { json_decref(value); }

void document_set(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value))
        die("cannot set '%s' in a JSON object", key);
}

void document_set_str(json_t *object, const char *key, Str text) { document_set(object, key, document_string(text)); }

void document_set_int(json_t *object, const char *key, int64_t number) {
    document_set(object, key, json_integer(number));
}

void document_append(json_t *array, json_t *value) {
    if (json_array_append_new(array, value))
        die("cannot add to a JSON array");
}

Str document_str(const json_t *value) {
    return json_is_string(value) ? (Str){json_string_value(value), json_string_length(value)} : NO_STR;
}

Str document_get_str(const json_t *object, const char *key) { return document_str(json_object_get(object, key)); }

int64_t document_get_int(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* NULL, with the reason in `fault`, which may point into `error`. */
static json_t *parse_object(Str text, json_error_t *error, const char **fault) {
    /* Jansson overlooks a NUL that follows a number. */
    if (str_find_byte(text, '\0') != NOT_FOUND) {
        *fault = "it holds a NUL byte";
        return NULL;
    }
    json_t *value = json_loadb(str_or(text, NO_STR).data, text.length, 0, error);
    if (json_is_object(value))
        return value;
    *fault = value ? "it is not a JSON object" : error->text;
    json_decref(value);
    return NULL;
}

json_t *document_try_parse(Str text) {
    json_error_t error = {0};
    const char *fault = NULL;
    return parse_object(text, &error, &fault);
}

json_t *document_parse(Str text, const char *path, int64_t line) {
    json_error_t error = {0};
    const char *fault = NULL;
    json_t *document = parse_object(text, &error, &fault);
    if (!document)
        die("%s:%lld: the file is damaged: %s", path, (long long)line + MAX(error.line, 1) - 1, fault);
    return document;
}

json_t *document_load(const char *path) {
    Buf text = {0};
    if (!file_read(path, &text))
        die_errno("%s: cannot read", path);
    json_t *document = document_parse(buf_str(&text), path, 1);
    buf_free(&text);
    return document;
}

/* Jansson writes \u001B in capitals and leaves DEL bare. All else that we publish has \u001b and \u007f. */
static void add_with_our_escapes(Buf *out, Str json) {
    while (json.length) {
        size_t length = 1;
        if (json.data[0] == DELETE_CHARACTER) {
            buf_add(out, STR("\\u007f"));
        } else if (json.data[0] == '\\') {
            length = str_starts(json, STR("\\u")) ? strlen("\\u0000") : strlen("\\n");
            buf_add_lower(out, str_head(json, length));
        } else {
            buf_add_byte(out, json.data[0]);
        }
        json = str_from(json, length);
    }
}

void document_add_text(Buf *out, const json_t *document, DocumentLayout layout) {
    char *json = json_dumps(document, layout == LAYOUT_INDENTED ? JSON_INDENT(2) : JSON_COMPACT);
    if (!json)
        die("cannot write a JSON document");
    add_with_our_escapes(out, str_of(json));
    buf_add_byte(out, '\n');
    free(json);
}

void document_write(Output *output, const json_t *document, DocumentLayout layout) {
    Buf text = {0};
    document_add_text(&text, document, layout);
    output_write(output, buf_str(&text));
    buf_free(&text);
}

void document_save(const char *path, const json_t *document, DocumentLayout layout) {
    Output *output = output_open(path);
    document_write(output, document, layout);
    output_close(output);
}
