#include "state/manifest.h"

#include "common/base/diagnostics.h"
#include "common/base/files.h"
#include "common/store/strike.h"
#include "state/run_files.h"

#include <jansson.h>

json_t *manifest_load(const char *run) {
    Buf path = {0};
    json_t *manifest = document_load(join_path(&path, run, MANIFEST_NAME));
    buf_free(&path);
    return manifest;
}

static void strike_from_string(Striker *striker, json_t *string) {
    const Str text = document_str(string);
    const Str left = strike(striker, text);
    if (!str_equal(left, text) && json_string_setn(string, left.data, left.length))
        die("cannot strike a name from the manifest");
}

static void strike_from_value(Striker *striker, json_t *value) {
    if (json_is_string(value))
        strike_from_string(striker, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        strike_from_value(striker, json_array_get(value, i));
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        strike_from_value(striker, json_object_iter_value(member));
}

/* The path of an input, or the value of an option, may name someone. */
static void strike_forgotten(json_t *manifest, const char *state) {
    Forgotten forgotten;
    forgotten_load(&forgotten, state);
    Striker striker = {.forgotten = &forgotten};
    if (forgotten_count(&forgotten))
        strike_from_value(&striker, manifest);
    striker_free(&striker);
    forgotten_free(&forgotten);
}

void manifest_save(json_t *manifest, const char *run, const char *state) {
    document_set(manifest, "files", describe_run_files(run));
    if (*state)
        strike_forgotten(manifest, state);
    Buf path = {0};
    document_save(join_path(&path, run, MANIFEST_NAME), manifest, LAYOUT_INDENTED);
    buf_free(&path);
}
