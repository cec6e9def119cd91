#include "extract/git/measure.h"

#include "common/base/json_writer.h"
#include "extract/content/imports.h"
#include "extract/content/notebook.h"
#include "extract/git/moves.h"

/* Git too looks for a NUL in the first 8000 bytes. A notebook may be large for its outputs alone. */
enum {
    BINARY_SAMPLE_BYTES = 8000,
    LARGEST_TEXT = 8 << 20,
    LARGEST_NOTEBOOK = 48 << 20,
    LINES_SEARCHED_FOR_IMPORTS = 400
};

static bool is_binary(Str content) {
    return str_find_byte(str_head(content, BINARY_SAMPLE_BYTES), '\0') != NOT_FOUND ||
           str_starts(content, STR("version https://git-lfs"));
}

/* Returns why the side cannot be counted, or nothing. */
static Str load_side(Measurer *measurer, const ObjectId *id, size_t size_limit, Object **blob) {
    if (!object_id_is_set(id))
        return NO_STR;
    if (measurer->last_blob && object_id_equal(id, &measurer->last_id) && measurer->last_blob->size <= size_limit) {
        *blob = object_share(measurer->last_blob);
    } else {
        const ObjectStatus status = object_store_read(measurer->batch->store, id, size_limit, blob);
        if (status != OBJECT_FOUND)
            return status == OBJECT_MISSING ? STR("missing") : STR("large");
    }
    return is_binary(object_text(*blob)) ? STR("binary") : NO_STR;
}

/* The names in `found` but not in `except`, as a JSON array. */
static Str keep_as_json(Measurer *measurer, const StrSet *except) {
    buf_clear(&measurer->json);
    const size_t mark = json_open_array(&measurer->json, NULL);
    VECTOR_EACH(name, measurer->found.strings)
        if (!except || !strset_has(except, *name))
            json_write_str(&measurer->json, NULL, *name);
    json_close_or_drop(&measurer->json, mark);
    strset_clear(&measurer->found);
    return measurer->json.length ? str_copy(&measurer->batch->arena, buf_str(&measurer->json)) : NO_STR;
}

/* `same` bytes at the start of `content` are known to be those that last_top was read from. */
static Top read_top(Measurer *measurer, LanguageGuess guess, Str content, size_t same) {
    Top top = measurer->last_top;
    if (same < MARKER_SAMPLE_BYTES)
        top.marked_generated = is_marked_generated(content);
    /* A notebook can change its kernel and keep its code. */
    if (same < LANGUAGE_SAMPLE_BYTES || (guess.named_exactly && guess.language != top.language)) {
        top.language = language_by_content(guess, content);
        top.minified = looks_minified(top.language, content);
    }
    if (same && top.imports_end <= same && top.language == measurer->last_top.language)
        return top;
    const ImportSyntax *syntax = import_syntax_of(top.language);
    top.imports_end = syntax ? find_imports_at_top(syntax, content, &measurer->found) + 1 : 0;
    top.imports = keep_as_json(measurer, NULL);
    return top;
}

static Str find_new_imports(Measurer *measurer, const FileChange *change, Str old_text, Str new_text) {
    const ManifestKind *manifest = measurer->batch->path_facts.items[change->path].manifest;
    if (manifest) { /* By name, since a new version of a dependency is not a new dependency. */
        strset_clear(&measurer->found_before);
        read_manifest(manifest, old_text, &measurer->found_before, NULL);
        read_manifest(manifest, new_text, &measurer->found, NULL);
        return keep_as_json(measurer, &measurer->found_before);
    }
    if (change->status == CHANGE_ADDED)
        return NO_STR; /* All of `imports` are new. */
    const ImportSyntax *syntax = import_syntax_of(change->language);
    const StrList *lines = &measurer->differ.new_lines;
    for (size_t i = 0; syntax && i < MIN(lines->count, (size_t)LINES_SEARCHED_FOR_IMPORTS); i++)
        find_import_in_line(syntax, lines->items[i], &measurer->found);
    return keep_as_json(measurer, NULL);
}

static double measure_texts(Measurer *measurer, FileChange *change, LanguageGuess guess, Str old_text, Str new_text) {
    const LineChange lines = count_changed_lines(&measurer->differ, old_text, new_text);
    const bool is_deleted = change->status == CHANGE_DELETED;
    const bool follows_last = measurer->last_blob && change->path == measurer->last_path &&
                              object_id_equal(&change->new_id, &measurer->last_id);
    const Top top =
        read_top(measurer, guess, is_deleted ? old_text : new_text, follows_last ? measurer->last_same_start : 0);
    measurer->last_top = top;
    measurer->last_same_start = is_deleted ? old_text.length : lines.same_start;
    change->counted = true;
    change->added = lines.added;
    change->deleted = lines.deleted;
    change->reformatted = lines.only_layout && old_text.length && new_text.length;
    change->patch = lines.patch;
    change->language = top.language;
    if (top.marked_generated || top.minified) {
        change->unread = STR("generated");
    } else if (!is_deleted) {
        change->imports = top.imports;
        change->new_imports = find_new_imports(measurer, change, old_text, new_text);
    }
    if (change->sketch)
        fill_sketch(change->sketch, measurer->differ.hashes[!is_deleted].items,
                    measurer->differ.hashes[!is_deleted].count);
    return (double)lines.kept_bytes / (double)MAX(1, MAX(old_text.length, new_text.length));
}

static double measure_notebook(Measurer *measurer, FileChange *change, Str old_text, Str new_text) {
    const Language *old_kernel = notebook_code(old_text, &measurer->old_code),
                   *new_kernel = notebook_code(new_text, &measurer->new_code);
    const LanguageGuess kernel = {new_kernel ? new_kernel : old_kernel, NO_ID, true};
    return measure_texts(measurer, change, kernel, buf_str(&measurer->old_code), buf_str(&measurer->new_code));
}

double measure_change(Measurer *measurer, FileChange *change) {
    const bool notebook = is_notebook(strset_at(&measurer->batch->paths, change->path));
    const size_t size_limit = notebook ? LARGEST_NOTEBOOK : LARGEST_TEXT;
    Object *old_blob = NULL, *new_blob = NULL;
    double stayed = 0;
    change->unread = load_side(measurer, &change->new_id, size_limit, &new_blob);
    if (!change->unread.length)
        change->unread = load_side(measurer, &change->old_id, size_limit, &old_blob);
    if (change->unread.length)
        measurer->last_same_start = 0;
    else if (notebook)
        stayed = measure_notebook(measurer, change, object_text(old_blob), object_text(new_blob));
    else
        stayed = measure_texts(measurer, change, measurer->batch->path_facts.items[change->path].guess,
                               object_text(old_blob), object_text(new_blob));
    object_release(new_blob);
    object_release(measurer->last_blob);
    measurer->last_blob = old_blob;
    measurer->last_id = change->old_id;
    measurer->last_path = change->path;
    return stayed;
}

void measurer_free(Measurer *measurer) {
    object_release(measurer->last_blob);
    line_differ_free(&measurer->differ);
    strset_free(&measurer->found);
    strset_free(&measurer->found_before);
    buf_free(&measurer->old_code);
    buf_free(&measurer->new_code);
    buf_free(&measurer->json);
}
