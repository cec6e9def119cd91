/* `skillmill verify`: checks published runs against their manifests. One bad run does not stop the others. */
#include "common/base/diagnostics.h"
#include "common/base/files.h"
#include "common/base/strset.h"
#include "state/count_checks.h"
#include "state/manifest.h"
#include "state/run_files.h"
#include "state/tasks.h"

#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

/* The real path of the run that `folder` is or has as its latest, since another may be published meanwhile.
 * The caller frees it. NULL, after a message, if there is none. */
static char *find_run(const char *folder) {
    Buf latest = {0}, manifest = {0};
    if (!access(join_path(&latest, folder, "latest"), F_OK))
        folder = latest.data;
    struct stat status;
    const bool has_manifest = !stat(join_path(&manifest, folder, MANIFEST_NAME), &status) && S_ISREG(status.st_mode);
    char *run = has_manifest ? realpath(folder, NULL) : NULL;
    if (!run)
        warn("%s: not a published run: it has no " MANIFEST_NAME, folder);
    buf_free(&latest);
    buf_free(&manifest);
    return run;
}

/* NULL, after a message, unless it is a manifest of our format. */
static json_t *load_known_manifest(const char *run) {
    Buf path = {0}, text = {0};
    json_t *manifest = NULL;
    if (file_read(join_path(&path, run, MANIFEST_NAME), &text))
        manifest = document_try_parse(buf_str(&text));
    const bool is_manifest = str_is(document_get_str(manifest, "type"), "manifest");
    if (!is_manifest || document_get_int(manifest, "format") != MANIFEST_FORMAT) {
        warn("%s: damaged, or of a newer format", path.data);
        document_free(manifest);
        manifest = NULL;
    }
    buf_free(&path);
    buf_free(&text);
    return manifest;
}

static bool are_file_entries(const json_t *entries) {
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!json_is_string(json_object_get(json_array_get(entries, i), "path")))
            return false;
    return json_is_array(entries);
}

static bool was_found(const RunFiles *found, Str path) {
    if (!found->paths.count)
        return false;
    return bsearch(&path, found->paths.items, found->paths.count, sizeof path, str_compare_items) != NULL;
}

/* Only files found in the folder are opened, so a path in the manifest cannot lead elsewhere. */
static bool check_listed_file(const json_t *entry, const RunFiles *found, const char *run, Buf *faults) {
    const Str path = document_get_str(entry, "path");
    if (!was_found(found, path)) {
        buf_format(faults, "%.*s is missing\n", STR_ARG(path));
        return true;
    }
    Buf checksum = {0};
    const bool is_readable = run_file_checksum(&checksum, run, path.data);
    if (is_readable && !str_equal(buf_str(&checksum), document_get_str(entry, "sha256")))
        buf_format(faults, "%.*s has changed\n", STR_ARG(path));
    buf_free(&checksum);
    return is_readable;
}

/* Appends a line to `faults` for each file that differs. False if a file or the list cannot be read. */
static bool check_files(const json_t *manifest, const char *run, Buf *faults) {
    const json_t *entries = json_object_get(manifest, "files");
    if (!are_file_entries(entries))
        return false;
    RunFiles found = {0};
    StrSet listed = {0};
    bool is_readable = run_files_find(&found, run);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        strset_add(&listed, document_get_str(entry, "path"));
        if (!check_listed_file(entry, &found, run, faults))
            is_readable = false;
    }
    VECTOR_EACH(path, found.paths)
        if (!strset_has(&listed, *path))
            buf_format(faults, "%.*s is not in the manifest\n", STR_ARG(*path));
    strset_free(&listed);
    run_files_free(&found);
    return is_readable;
}

static bool verify_run(const char *run) {
    json_t *manifest = load_known_manifest(run);
    if (!manifest)
        return false;
    Buf faults = {0};
    if (!check_files(manifest, run, &faults) || !check_counts(manifest, run, &faults))
        buf_add(&faults, STR("it cannot be read\n"));
    for (Str rest = buf_str(&faults), fault; str_split(&rest, '\n', &fault);)
        warn("%s: %.*s", run, STR_ARG(fault));
    const bool agrees = !faults.length;
    buf_free(&faults);
    document_free(manifest);
    return agrees;
}

void verify_runs(const char *const *operands, size_t count) {
    set_program_name("verify");
    bool all_agree = true;
    for (size_t i = 0; i < count; i++) {
        char *run = find_run(operands[i]);
        if (!run || !verify_run(run))
            all_agree = false;
        free(run);
    }
    if (!all_agree)
        exit(EXIT_FAILED);
}
