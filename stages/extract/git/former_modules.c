#include "extract/git/former_modules.h"

#include "common/base/json_writer.h"
#include "common/vocab/unearned.h"
#include "extract/content/file_language.h"
#include "extract/content/manifests.h"
#include "extract/content/own_modules.h"
#include "extract/git/tree.h"

enum { MOST_SAMPLES = 48, MOST_NAMES = 50000, LARGEST_MANIFEST = 1 << 20 };

typedef VECTOR(ListedCommit) Samples;

typedef struct {
    ObjectStore *store;
    StrSet names, dependencies;
    Buf name;
} Survey;

static int deepest_first(const void *a, const void *b) {
    const ListedCommit *left = a, *right = b;
    return left->depth != right->depth ? COMPARE(right->depth, left->depth)
                                       : memcmp(&left->id, &right->id, sizeof left->id);
}

/* Evenly through the history, down to its first commit. */
static Samples choose_samples(const History *history) {
    Samples all = {0}, chosen = {0};
    VECTOR_EACH(listed, history->commits)
        if (!listed->built_site)
            VECTOR_PUSH(all, *listed);
    VECTOR_SORT(all, deepest_first);
    const size_t count = MIN(all.count, (size_t)MOST_SAMPLES);
    for (size_t i = 1; i <= count; i++)
        VECTOR_PUSH(chosen, all.items[i * all.count / count - 1]);
    VECTOR_FREE(all);
    return chosen;
}

static void add_packages(Survey *survey, const ManifestKind *manifest, const ObjectId *id) {
    Object *blob = NULL;
    if (object_store_try(survey->store, id, LARGEST_MANIFEST, &blob) == OBJECT_FOUND) {
        StrSet own = {0};
        strset_clear(&survey->dependencies);
        read_manifest(manifest, object_text(blob), &(ManifestFacts){&survey->dependencies, &own});
        VECTOR_EACH(name, own.strings)
            strset_add(&survey->names, *name);
        strset_free(&own);
    }
    object_release(blob);
}

static void add_names_in_path(Survey *survey, Str path) {
    buf_set(&survey->name, STR("local:"));
    add_local_module(&survey->name, path);
    if (survey->name.length > strlen("local:"))
        strset_add(&survey->names, buf_str(&survey->name));
    for (Str part; str_split(&path, '/', &part);) {
        buf_set(&survey->name, STR("file:"));
        buf_add(&survey->name, str_before(part, '.'));
        strset_add(&survey->names, buf_str(&survey->name));
    }
}

static bool visit_file(void *context, const TreeChange *file) {
    Survey *survey = context;
    if (file->is_link || !object_id_is_set(&file->new_id))
        return true;
    const ManifestKind *manifest = manifest_kind_of(file->path);
    if (manifest)
        add_packages(survey, manifest, &file->new_id);
    else if (!object_id_is_set(&file->old_id) && is_importable(language_by_path(file->path).language) &&
             !unearned_reason(str_after_last(file->path, '/')).length)
        add_names_in_path(survey, file->path);
    return strset_count(&survey->names) < MOST_NAMES;
}

static bool visit_folder(void *context, const TreeChange *folder) {
    (void)context;
    return !unearned_reason(folder->path).length;
}

/* Each sample is compared with the one before, so that only what differs is read. */
void write_former_modules(Buf *record, ObjectStore *store, const History *history, const ObjectId *head_tree) {
    Survey survey = {store};
    Samples samples = choose_samples(history);
    ObjectId last = *head_tree, tree;
    Gaps gaps = 0; /* Reading the commits themselves tells of these. */
    for (size_t i = 0; i < samples.count && !gaps && strset_count(&survey.names) < MOST_NAMES; i++) {
        if (!read_tree_id(store, &samples.items[i].id, &tree))
            continue;
        compare_trees(store, &last, &tree, &(TreeVisitor){visit_file, visit_folder, &survey}, &gaps);
        last = tree;
    }
    json_put_strs(record, "former_modules", &survey.names.strings);
    strset_free(&survey.names);
    strset_free(&survey.dependencies);
    buf_free(&survey.name);
    VECTOR_FREE(samples);
}
