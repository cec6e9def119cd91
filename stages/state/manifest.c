#include "state/manifest.h"

#include "common/base/diagnostics.h"
#include "common/base/files.h"
#include "common/record/redact.h"
#include "common/store/strike.h"
#include "state/run_files.h"

#include <jansson.h>

json_t *manifest_load(const char *run) {
    Buf path = {0};
    json_t *manifest = document_load(join_path(&path, run, MANIFEST_NAME));
    buf_free(&path);
    return manifest;
}

typedef Str (*TextFilter)(void *context, Str text);

static void filter_strings(json_t *value, TextFilter filter, void *context) {
    if (json_is_string(value)) {
        const Str text = document_str(value);
        const Str left = filter(context, text);
        if (!str_equal(left, text) && json_string_setn(value, left.data, left.length))
            die("cannot strike a name or an address from the manifest");
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        filter_strings(json_array_get(value, i), filter, context);
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        filter_strings(json_object_iter_value(member), filter, context);
}

static Str without_forgotten(void *striker, Str text) { return strike(striker, text); }

static void strike_forgotten(json_t *manifest, const char *state) {
    Forgotten forgotten;
    forgotten_load(&forgotten, state);
    Striker striker = {.forgotten = &forgotten};
    if (forgotten_count(&forgotten))
        filter_strings(manifest, without_forgotten, &striker);
    striker_free(&striker);
    forgotten_free(&forgotten);
}

static Str without_addresses(void *redactor, Str text) { return redact_text(redactor, text); }

static void redact_unless_wanted(json_t *manifest) {
    const json_t *options = json_object_get(manifest, "options");
    for (size_t i = 0; i < json_array_size(options); i++)
        if (str_is(document_str(json_array_get(options, i)), "--emails"))
            return;
    Redactor redactor = {0};
    filter_strings(manifest, without_addresses, &redactor);
    redactor_free(&redactor);
}

void manifest_save(json_t *manifest, const char *run, const char *state) {
    /* The path of an input, or the value of an option, may name someone. */
    if (*state)
        strike_forgotten(manifest, state);
    redact_unless_wanted(manifest);
    document_set(manifest, "files", describe_run_files(run));
    Buf path = {0};
    document_save(join_path(&path, run, MANIFEST_NAME), manifest, LAYOUT_INDENTED);
    buf_free(&path);
}
