#include "normalize/beginnings.h"

#include "common/base/json_writer.h"
#include "common/vocab/subject_words.h"
#include "normalize/folders.h"

/* A commit of more files brings in work from elsewhere, and a smaller start is a stub. */
enum { MOST_FILES_OF_A_BEGINNING = 120, LEAST_LINES_OF_FOLDER = 30, LEAST_LINES_OF_FILE = 80 };
enum { LEAST_FILES_OF_FOLDER = 2, MOST_BEGINNINGS = 8, DEEPEST_FOLDER = 20 };

static bool is_folder(Str path) { return str_ends(path, STR("/")); }

static Str without_slash(Str path) { return str_head(path, path.length - is_folder(path)); }

/* With its slash; empty at the top. */
static Str parent_of(Str path) { return str_head(path, str_find_last(without_slash(path), '/') + 1); }

static Str last_parts(Str path, size_t count) {
    Str above = path;
    for (size_t i = 0; i < count; i++)
        above = parent_of(above);
    return str_from(path, above.length);
}

static uint32_t add_path(PresentCode *code, Str path) {
    const uint32_t id = strset_add(&code->paths, path);
    if (id < code->files_in.count)
        return id;
    VECTOR_PUSH(code->files_in, 0);
    for (size_t parts = 1; parts <= 2; parts++) {
        const uint32_t ending = strset_add(&code->endings, last_parts(path, parts));
        if (ending == code->path_of_ending.count)
            VECTOR_PUSH(code->path_of_ending, id);
        else if (code->path_of_ending.items[ending] != id)
            code->path_of_ending.items[ending] = NO_ID;
    }
    return id;
}

void present_code_load(PresentCode *code, const Json *repo) {
    present_code_free(code);
    buf_set(&code->repo, json_get_str(repo, "repo"));
    JSON_EACH(item, json_get(repo, "code_files")) {
        add_path(code, json_str(item));
        Str folder = parent_of(json_str(item));
        for (size_t depth = 0; folder.length && depth < DEEPEST_FOLDER; depth++, folder = parent_of(folder)) {
            const uint32_t id = add_path(code, folder);
            code->files_in.items[id]++;
        }
    }
}

static WordWorth worth_of_name(PresentCode *code, Str path) {
    const Str name = module_of_path(without_slash(path), str_after_last(buf_str(&code->repo), '/'));
    const Skill *skill = skill_named(name);
    if (skill && str_is(skill->category, "language"))
        return WORD_VAGUE;
    size_t pieces;
    return worth_of_compound(name, &code->scratch, &pieces);
}

/* Its own path, else the only one that ends as it does. A name alone must be a telling one. */
static uint32_t find_present(PresentCode *code, Str path) {
    uint32_t found = strset_find(&code->paths, path);
    const size_t fewest_parts = worth_of_name(code, path) == WORD_TELLING ? 1 : 2;
    for (size_t parts = 2; found == NO_ID && parts >= fewest_parts; parts--) {
        const uint32_t ending = strset_find(&code->endings, last_parts(path, parts));
        found = ending == NO_ID ? NO_ID : code->path_of_ending.items[ending];
    }
    return found;
}

static bool is_new_product_file(const WeighedFile *file) {
    return file->is_new && !file->meaning.is_hidden && !str_is(file->meaning.role, "qa") &&
           !str_is(file->meaning.role, "writer");
}

/* A folder that is filled mostly by moving files is a tidying, not a start. */
static bool is_filled_by_moves(Str folder, const Json *files) {
    int64_t lead_of_moves = 0;
    JSON_EACH(file, files)
        if (str_starts(json_get_str(file, "path"), folder))
            lead_of_moves += str_is(json_get_str(file, "status"), "moved") ? 1 : -1;
    return lead_of_moves >= 0;
}

/* A folder of the same name elsewhere is the same folder if it holds one of the files that this one began with. */
static bool is_begun_by(PresentCode *code, Str folder, Str present, const WeighedFiles *files) {
    double lines = 0;
    bool is_same = str_equal(folder, present);
    VECTOR_EACH(file, *files) {
        if (!is_new_product_file(file) || !str_starts(file->path, folder))
            continue;
        lines += file->lines;
        buf_set(&code->scratch, present);
        buf_add(&code->scratch, str_from(file->path, folder.length));
        is_same |= strset_has(&code->paths, buf_str(&code->scratch));
    }
    return is_same && lines >= LEAST_LINES_OF_FOLDER;
}

typedef struct {
    Str first_path;
    uint32_t present;
} Beginning;

/* The topmost new folder above the file that lasts and whose name says something, else the file itself. */
static Beginning beginning_of(PresentCode *code, const WeighedFile *file, const WeighedFiles *files,
                              const Json *commit) {
    size_t end = NOT_FOUND;
    JSON_EACH(folder, json_get(commit, "new_folders"))
        if (is_folder(json_str(folder)) && str_starts(file->path, json_str(folder)))
            end = json_str(folder).length - 1;
    for (; end < file->path.length; end++) {
        const Str folder = str_head(file->path, end + 1);
        if (!is_folder(folder) || worth_of_name(code, folder) < WORD_BROAD)
            continue;
        const uint32_t present = find_present(code, folder);
        if (present != NO_ID && code->files_in.items[present] >= LEAST_FILES_OF_FOLDER &&
            is_begun_by(code, folder, strset_at(&code->paths, present), files) &&
            !is_filled_by_moves(folder, json_get(commit, "files")))
            return (Beginning){folder, present};
    }
    const Str name = str_before(str_after_last(file->path, '/'), '.');
    const bool is_test = without_test_mark(name, &code->scratch).length < name.length;
    const bool is_a_part =
        !is_test && file->lines >= LEAST_LINES_OF_FILE && worth_of_name(code, file->path) >= WORD_BROAD;
    return (Beginning){file->path, is_a_part ? find_present(code, file->path) : NO_ID};
}

void write_beginnings(Buf *out, PresentCode *code, const WeighedFiles *files, const Json *commit) {
    if (!code->files_in.count || json_count(json_get(commit, "files")) > MOST_FILES_OF_A_BEGINNING)
        return;
    const size_t mark = json_open_array(out, "started");
    size_t written = 0;
    Str latest = NO_STR;
    VECTOR_EACH(file, *files) {
        if (!is_new_product_file(file) || (latest.length && str_starts(file->path, latest)))
            continue;
        const Beginning beginning = beginning_of(code, file, files, commit);
        if (beginning.present == NO_ID)
            continue;
        const Str present = strset_at(&code->paths, beginning.present);
        latest = beginning.first_path;
        json_open_object(out, NULL);
        json_write_str(out, "path", without_slash(present));
        json_put_str(out, "old_path", str_equal(present, latest) ? NO_STR : without_slash(latest));
        json_put_int(out, "files", code->files_in.items[beginning.present]);
        json_put_int(out, "lines", is_folder(present) ? 0 : file->changed_lines);
        json_close_object(out);
        if (++written == MOST_BEGINNINGS)
            break;
    }
    json_close_or_drop(out, mark);
}

void present_code_free(PresentCode *code) {
    strset_free(&code->paths);
    strset_free(&code->endings);
    VECTOR_FREE(code->files_in);
    VECTOR_FREE(code->path_of_ending);
    buf_free(&code->repo);
    buf_free(&code->scratch);
}
