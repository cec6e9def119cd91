#include "normalize/places.h"

#include "common/base/json_writer.h"
#include "common/vocab/weights.h"

static bool is_sweep(const WeighedFiles *files) {
    const double count = (double)files->count;
    double changed_lines = 0;
    VECTOR_EACH(file, *files)
        changed_lines += (double)file->changed_lines;
    return count > MOST_FILES_OF_A_CHANGE ||
           (count >= THIN_SWEEP_FILES && changed_lines <= count * THIN_SWEEP_LINES_PER_FILE);
}

void write_places(Buf *out, const WeighedFiles *files, double kind_weight) {
    if (kind_weight < LEAST_KIND_WEIGHT_OF_A_PLACE || files->count > MOST_FILES_OF_A_START)
        return;
    /* A sweep teaches nothing of the files that it passes through, but whoever writes many new ones knows them. */
    const bool only_new = is_sweep(files);
    const size_t mark = json_open_array(out, "places");
    VECTOR_EACH(file, *files) {
        const int64_t points = (int64_t)(POINTS_PER_UNIT * kind_weight * size_of_lines(file->lines));
        if (points < LEAST_POINTS || (only_new && !file->is_new))
            continue;
        json_open_object(out, NULL);
        json_write_str(out, "path", file->path);
        json_write_int(out, "points", points);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

void write_moves(Buf *out, const Json *files) {
    const size_t mark = json_open_array(out, "moves");
    JSON_EACH(file, files) {
        if (!json_get_str(file, "old_path").length || !json_get_str(file, "path").length)
            continue;
        json_open_object(out, NULL);
        json_put_value(out, "path", json_get(file, "path"));
        json_put_value(out, "old_path", json_get(file, "old_path"));
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

void write_present_files(Buf *out, const RepoContext *context, const Json *repo) {
    if (!json_get_flag(repo, "lists_all_files"))
        return;
    const size_t mark = json_open_array(out, "files");
    for (const char *const *list = KEYS("code_files", "other_files"); *list; list++)
        JSON_EACH(path, json_get(repo, *list))
            if (json_str(path).length && attribute_of_path(context, json_str(path)) != SAID_YES)
                json_put_value(out, NULL, path);
    json_close_or_drop(out, mark);
}
