/* The manifest of a run that an erasure has rewritten. The stages' counts stay, and `forgotten` makes up the
 * difference. Members that this version does not know stay too. */
#include "common/base/diagnostics.h"
#include "common/base/files.h"
#include "state/document_lines.h"
#include "state/manifest.h"
#include "state/tasks.h"

#include <jansson.h>
#include <unistd.h>

enum { OLD, NEW, STATE, GONE };

static void add_one(json_t *object, const char *key) {
    const int64_t count = document_get_int(object, key);
    if (count == INT64_MAX)
        die("the manifest is damaged: '%s' is too large", key);
    document_set_int(object, key, count + 1);
}

static void count_forgotten(void *manifest, json_t *change) {
    (void)change;
    add_one(manifest, "forgotten");
}

static void count_change(void *changes, json_t *change) {
    const char *kind = json_string_value(json_object_get(change, "change"));
    if (!kind)
        die("the list of changes is damaged: a line has no 'change'");
    add_one(changes, kind);
}

static void recount_changes(json_t *changes, const char *run) {
    for (void *kind = json_object_iter(changes); kind; kind = json_object_iter_next(changes, kind))
        document_set_int(changes, json_object_iter_key(kind), 0);
    Buf path = {0};
    if (!access(join_path(&path, run, "changes.ndjson"), F_OK))
        each_document_line(path.data, count_change, changes);
    buf_free(&path);
}

void rewrite_manifest(const char *const *operands, size_t count) {
    (void)count;
    json_t *manifest = manifest_load(operands[OLD]);
    if (!json_object_get(manifest, "forgotten"))
        document_set_int(manifest, "forgotten", 0);
    each_document_line(operands[GONE], count_forgotten, manifest);
    json_t *changes = json_object_get(manifest, "changes");
    if (json_is_object(changes))
        recount_changes(changes, operands[NEW]);
    manifest_save(manifest, operands[NEW], operands[STATE]);
    document_free(manifest);
}
