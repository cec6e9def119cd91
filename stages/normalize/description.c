#include "normalize/description.h"

#include "common/base/json_writer.h"

enum { PATHS_PER_COMMIT = 8 };

static void write_paths(Buf *out, Tally *paths, const WeighedFiles *files, double points) {
    VECTOR_EACH(file, *files)
        if (!file->is_only_text || file->is_translation)
            tally_add(paths, file->path, (int64_t)(points * file->share + 0.5));
    tally_rank(paths);
    const size_t mark = json_open_array(out, "paths");
    for (size_t i = 0; i < MIN(paths->entries.count, (size_t)PATHS_PER_COMMIT); i++) {
        json_open_object(out, NULL);
        json_write_str(out, "path", paths->entries.items[i].name);
        json_write_int(out, "points", paths->entries.items[i].amount);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    tally_clear(paths);
}

void describe_change(Buf *out, Describer *describer, const Json *activity, Str subject, const WeighedFiles *files,
                     double points) {
    json_put_str(out, "phrases", cut_into_phrases(&describer->cutter, subject));
    write_paths(out, &describer->paths, files, points);
    if (str_equal(json_get_str(activity, "repo"), buf_str(&describer->present.repo)))
        write_beginnings(out, &describer->present, files, activity);
}

void describer_free(Describer *describer) {
    present_code_free(&describer->present);
    phrase_cutter_free(&describer->cutter);
    tally_free(&describer->paths);
}
