#include "extract/json_document.h"

#include "common/base/diagnostics.h"
#include "common/base/json_writer.h"
#include "common/base/strset.h"
#include "common/base/text.h"
#include "extract/whole_number.h"

#include <math.h>

static bool fits_jansson(Str number) {
    json_t *value = json_loadb(number.data, number.length, JSON_DECODE_ANY, NULL);
    const bool fits = value != NULL;
    json_decref(value);
    return fits;
}

static void write_repaired(Buf *out, const Json *value);

static void write_repaired_object(Buf *out, const Json *object) {
    StrSet keys = {0};
    buf_add_byte(out, '{');
    JSON_EACH_MEMBER(member, object) {
        /* No source reads a key that is not UTF-8, and once repaired it could equal another. */
        if (!utf8_valid(json_key(member)) || !strset_add_new(&keys, json_key(member)))
            continue;
        json_write_str(out, NULL, json_key(member));
        buf_add_byte(out, ':');
        write_repaired(out, member);
    }
    buf_add_byte(out, '}');
    strset_free(&keys);
}

static void write_repaired(Buf *out, const Json *value) {
    if (value->kind == JSON_KIND_OBJECT) {
        write_repaired_object(out, value);
    } else if (value->kind == JSON_KIND_ARRAY) {
        buf_add_byte(out, '[');
        JSON_EACH(element, value) {
            json_begin_value(out, NULL);
            write_repaired(out, element);
        }
        buf_add_byte(out, ']');
    } else if (value->kind == JSON_KIND_STRING) {
        json_add_string(out, json_str(value));
    } else if (value->kind == JSON_KIND_NUMBER && !fits_jansson(json_source(value))) {
        buf_add(out, STR("1e99")); /* Still a number, but never an id or a count. */
    } else {
        buf_add(out, json_source(value));
    }
}

static json_t *load_repaired(const Json *scanned) {
    Buf text = {0};
    write_repaired(&text, scanned);
    json_error_t error;
    json_t *root = json_loadb(text.data, text.length, 0, &error);
    if (!root)
        die("cannot parse a repaired JSON document: %s", error.text);
    buf_free(&text);
    return root;
}

const json_t *doc_load(JsonDocument *document, const Json *scanned) {
    const Str text = json_source(scanned);
    document->scanned = scanned;
    document->root = json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES, NULL);
    if (!document->root)
        document->root = load_repaired(scanned);
    return document->root;
}

/* Jansson keeps members in the order of the text, so the two can be walked side by side. */
static void collect_texts(JsonDocument *document, json_t *value, const Json *scanned) {
    VECTOR_PUSH(document->texts, (ValueText){value, json_source(scanned)});
    size_t index = 0;
    JSON_EACH(element, scanned)
        collect_texts(document, json_array_get(value, index++), element);
    void *next = json_object_iter(value);
    JSON_EACH_MEMBER(member, scanned) {
        const bool was_kept = next && str_is(json_key(member), json_object_iter_key(next));
        if (was_kept) {
            collect_texts(document, json_object_iter_value(next), member);
            next = json_object_iter_next(value, next);
        }
    }
}

static int compare_addresses(const void *a, const void *b) {
    const ValueText *first = a, *second = b;
    return COMPARE((uintptr_t)first->value, (uintptr_t)second->value);
}

Str doc_source(JsonDocument *document, const json_t *value) {
    if (!document->texts.count) {
        collect_texts(document, document->root, document->scanned);
        VECTOR_SORT(document->texts, compare_addresses);
    }
    const ValueText wanted = {.value = value};
    const ValueText *found =
        bsearch(&wanted, document->texts.items, document->texts.count, sizeof wanted, compare_addresses);
    return found ? found->text : NO_STR;
}

void doc_free(JsonDocument *document) {
    json_decref(document->root);
    VECTOR_FREE(document->texts);
    *document = (JsonDocument){0};
}

static const json_t *member_of(const json_t *object, Str key) {
    const json_t *value = json_object_getn(object, key.data, key.length);
    return json_is_null(value) ? NULL : value;
}

const json_t *doc_get(const json_t *object, const char *key) { return member_of(object, str_of(key)); }

const json_t *doc_path(const json_t *object, const char *path) {
    Str rest = str_of(path);
    for (Str key; object && str_split(&rest, '.', &key);)
        object = member_of(object, key);
    return object;
}

Str doc_str(const json_t *value) {
    return json_is_string(value) ? (Str){json_string_value(value), json_string_length(value)} : NO_STR;
}

bool doc_get_flag(const json_t *object, const char *key) {
    const json_t *value = doc_get(object, key);
    return json_is_true(value);
}

static bool read_whole_real(double real, int64_t *number) {
    const bool is_whole = real == trunc(real) && fabs(real) < (double)INT64_MAX;
    if (is_whole)
        *number = (int64_t)real;
    return is_whole;
}

bool doc_read_whole_number(const json_t *object, const char *key, int64_t *number) {
    const json_t *value = doc_get(object, key);
    if (json_is_integer(value)) {
        *number = json_integer_value(value);
        return true;
    }
    if (json_is_real(value))
        return read_whole_real(json_real_value(value), number);
    return parse_whole_number(doc_str(value), number);
}

int64_t doc_whole_number(const json_t *object, const char *key) {
    int64_t number = 0;
    return doc_read_whole_number(object, key, &number) ? number : 0;
}
