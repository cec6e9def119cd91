#include "dedupe/words/started.h"

#include "common/base/json_writer.h"

enum { PARTS_SHOWN = 5 };

void started_add(Started *started, const Background *background, const Json *commit, Day day, bool earns) {
    const Str hash = json_get_str(commit, "commit");
    if (!hash.length)
        return;
    started->made_first_commit |= str_equal(hash, buf_str(&background->first_commit));
    JSON_EACH(part, earns ? json_path(commit, "work.started") : NULL) {
        const Str path = json_get_str(part, "path");
        if (path.length && is_true_beginning(background, hash, path))
            VECTOR_PUSH(started->parts, (StartedPart){str_copy(&started->arena, path), str_copy(&started->arena, hash),
                                                      day, bounded_amount(json_get_int(part, "files")),
                                                      bounded_amount(json_get_int(part, "lines"))});
    }
}

static int largest_first(const void *a, const void *b) {
    const StartedPart *left = a, *right = b;
    int order = COMPARE(right->files, left->files);
    if (!order)
        order = COMPARE(right->lines, left->lines);
    if (!order)
        order = str_compare(left->path, right->path);
    return order ? order : COMPARE(left->day, right->day);
}

static Str name_of(Str path) { return str_before(str_after_last(path, '/'), '.'); }

/* A header, or a folder of headers, adds nothing beside the code of the same name. */
static bool repeats(const StartedPart *part, const StartedPart *shown) {
    Str rest = part->path;
    const bool is_inside = str_skip(&rest, shown->path) && str_starts(rest, STR("/"));
    return is_inside || str_equal_any_case(name_of(part->path), name_of(shown->path));
}

void started_write(Buf *out, Started *started) {
    json_put_flag(out, "made_first_commit", started->made_first_commit);
    VECTOR_SORT(started->parts, largest_first);
    const StartedPart *shown[PARTS_SHOWN];
    size_t count = 0;
    const size_t mark = json_open_array(out, "started");
    VECTOR_EACH(part, started->parts) {
        bool is_left_out = count == PARTS_SHOWN;
        for (size_t i = 0; i < count && !is_left_out; i++)
            is_left_out = repeats(part, shown[i]);
        if (is_left_out)
            continue;
        shown[count++] = part;
        json_open_object(out, NULL);
        json_write_str(out, "path", part->path);
        json_put_day(out, "date", part->day);
        json_write_str(out, "commit", part->commit);
        json_put_int(out, "files", part->files);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    started->parts.count = 0;
    started->made_first_commit = false;
    arena_clear(&started->arena);
}

void started_free(Started *started) {
    VECTOR_FREE(started->parts);
    arena_free(&started->arena);
}
