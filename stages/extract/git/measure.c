#include "extract/git/measure.h"

#include "common/base/json_writer.h"
#include "extract/content/comments.h"
#include "extract/content/formats.h"
#include "extract/content/generated_parts.h"
#include "extract/content/imports.h"
#include "extract/content/marks.h"
#include "extract/content/notebook.h"
#include "extract/git/moves.h"

/* Git too looks for a NUL in the first 8000 bytes. A notebook may be large for its outputs alone. */
enum {
    BINARY_SAMPLE_BYTES = 8000,
    LARGEST_TEXT = 8 << 20,
    LARGEST_NOTEBOOK = 48 << 20,
    LINES_OF_A_SMALL_CHANGE = 4,
    PERCENT_OF_ROWS_IN_A_TABLE = 90
};

enum { OLD, NEW };

static const Str BYTE_ORDER_MARK = {"\xEF\xBB\xBF", 3};

/* The two sides of a change, reduced to what people wrote, and how they differ. */
typedef struct {
    Str old_text, new_text;
    LineChange lines;
    size_t same_as_last;                           /* bytes at the start of the new text that the last old one had */
    bool differs_in_line_ends, differs_in_regions; /* and in nothing else */
} Comparison;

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
static Top read_top(Measurer *measurer, Str path, LanguageGuess guess, Str content, size_t same) {
    Top top = measurer->last_top;
    if (same < MARKER_SAMPLE_BYTES)
        top.marked_generated = is_marked_generated(content);
    /* A notebook can change its kernel and keep its code. */
    if (same < LANGUAGE_SAMPLE_BYTES || (guess.named_exactly && guess.language != top.language)) {
        top.language = language_by_content(guess, content);
        top.minified = looks_minified(top.language, content);
    }
    if (same < FORMAT_SAMPLE_BYTES || top.language != measurer->last_top.language)
        find_formats(top.language, path, content, &measurer->formats);
    if (same && top.imports_end <= same && top.language == measurer->last_top.language)
        return top;
    top.imports_end = find_imports_at_top(top.language, content, &measurer->found) + 1;
    top.imports = keep_as_json(measurer, NULL);
    return top;
}

static Str find_new_imports(Measurer *measurer, const FileChange *change, Str old_text, Str new_text) {
    const ManifestKind *manifest = measurer->batch->path_facts.items[change->path].manifest;
    if (manifest) { /* By name, since a new version of a dependency is not a new dependency. */
        strset_clear(&measurer->found_before);
        read_manifest(manifest, old_text, &(ManifestFacts){&measurer->found_before});
        read_manifest(manifest, new_text, &(ManifestFacts){&measurer->found});
        return keep_as_json(measurer, &measurer->found_before);
    }
    if (change->status == CHANGE_ADDED)
        return NO_STR; /* All of `imports` are new. */
    find_imports_in_lines(change->language, new_text, &measurer->differ.new_lines, &measurer->found);
    return keep_as_json(measurer, NULL);
}

/* The text without a byte order mark, and with LF for CR LF and for CR. It points into `text` or into `out`. */
static Str with_newlines(Str text, Buf *out) {
    str_skip(&text, BYTE_ORDER_MARK);
    if (str_find_byte(text, '\r') == NOT_FOUND)
        return text;
    buf_clear(out);
    for (size_t at; (at = str_find_byte(text, '\r')) != NOT_FOUND;) {
        buf_add(out, str_head(text, at));
        text = str_from(text, at + 1);
        if (!str_starts(text, STR("\n")))
            buf_add_byte(out, '\n');
    }
    buf_add(out, text);
    return buf_str(out);
}

static bool changes_nothing(const LineChange *lines) { return !lines->added && !lines->deleted; }

static bool has_path_of_last(const Measurer *measurer, const FileChange *change) {
    return measurer->last_blob && measurer->last_was_read && change->path == measurer->last_path;
}

/* The last change's old text is this path's too, and mostly is the new text or much like it. What was found in it
 * holds for the lines that they share. */
static LineChange compare_with_last(const Measurer *measurer, const FileChange *change, Str new_text) {
    if (!has_path_of_last(measurer, change))
        return (LineChange){0};
    if (object_id_equal(&change->new_id, &measurer->last_id))
        return (LineChange){.same_start = new_text.length};
    return measurer->last_was_verbatim ? find_same_ends(object_text(measurer->last_blob), new_text) : (LineChange){0};
}

static bool deletes_start_of_region(const LineDiffer *differ, const Language *language) {
    VECTOR_EACH(line, differ->gone_lines)
        if (begins_generated_region(language, *line))
            return true;
    return false;
}

static bool deletes_carriage_return(const LineDiffer *differ) {
    VECTOR_EACH(line, differ->gone_lines)
        if (str_find_byte(*line, '\r') != NOT_FOUND)
            return true;
    return false;
}

/* Most files have no CR. Once the new text is known to have none, only the deleted lines are searched. */
static Comparison compare_lines(Measurer *measurer, const FileChange *change, Str old_text, Str new_text) {
    const bool is_known_clean = has_path_of_last(measurer, change) && measurer->last_was_verbatim &&
                                object_id_equal(&change->new_id, &measurer->last_id);
    Comparison sides = {old_text, is_known_clean ? new_text : with_newlines(new_text, &measurer->with_newlines[NEW])};
    if (sides.new_text.data == new_text.data && !str_starts(old_text, BYTE_ORDER_MARK)) {
        sides.lines = count_changed_lines(&measurer->differ, old_text, new_text);
        if (!deletes_carriage_return(&measurer->differ))
            return sides;
    }
    sides.old_text = with_newlines(old_text, &measurer->with_newlines[OLD]);
    sides.lines = count_changed_lines(&measurer->differ, sides.old_text, sides.new_text);
    sides.differs_in_line_ends = changes_nothing(&sides.lines) && !str_equal(old_text, new_text);
    return sides;
}

static Comparison compare_texts(Measurer *measurer, const FileChange *change, const Language *language, Str old_text,
                                Str new_text) {
    Comparison sides = compare_lines(measurer, change, old_text, new_text);
    const LineChange with_last = compare_with_last(measurer, change, sides.new_text);
    const bool shares_lines = with_last.same_start || with_last.same_end;
    sides.same_as_last = with_last.same_start;
    measurer->last_may_have_regions = (shares_lines && measurer->last_may_have_regions) ||
                                      begins_generated_region(language, changed_part(sides.new_text, &with_last)) ||
                                      deletes_start_of_region(&measurer->differ, language);
    if (!measurer->last_may_have_regions)
        return sides;
    sides.same_as_last = 0;
    const bool differed = !changes_nothing(&sides.lines);
    const size_t whole_length = sides.old_text.length + sides.new_text.length;
    sides.old_text = without_generated_regions(language, sides.old_text, &measurer->without_regions[OLD]);
    sides.new_text = without_generated_regions(language, sides.new_text, &measurer->without_regions[NEW]);
    if (sides.old_text.length + sides.new_text.length < whole_length)
        sides.lines = count_changed_lines(&measurer->differ, sides.old_text, sides.new_text);
    sides.differs_in_regions = differed && changes_nothing(&sides.lines);
    return sides;
}

static bool has_line_of_code(const CommentSyntax *syntax, const StrList *lines) {
    VECTOR_EACH(line, *lines)
        if (is_plainly_code(syntax, *line))
            return true;
    return false;
}

/* The exact test may read the file from its start, so the lines of a large change are looked at first. */
static bool changes_only_comments(const Measurer *measurer, const Language *language, const Comparison *sides) {
    const CommentSyntax *syntax = comment_syntax_of(language);
    if (!syntax || !sides->old_text.length || !sides->new_text.length || sides->lines.only_layout ||
        changes_nothing(&sides->lines))
        return false;
    const bool is_small = sides->lines.added + sides->lines.deleted <= LINES_OF_A_SMALL_CHANGE;
    if (!is_small && (has_line_of_code(syntax, &measurer->differ.new_lines) ||
                      has_line_of_code(syntax, &measurer->differ.gone_lines)))
        return false;
    return have_same_code(syntax, sides->old_text, sides->new_text, sides->lines.same_start, sides->lines.same_end);
}

/* Takes a table's rows off the added lines, and says whether there is little else. */
static bool discount_table(const Measurer *measurer, FileChange *change) {
    if (!change->language || change->language->kind != LANGUAGE_CODE)
        return false;
    const size_t rows = count_table_rows(&measurer->differ.new_lines);
    if (rows && rows * 100 >= measurer->differ.new_lines.count * PERCENT_OF_ROWS_IN_A_TABLE)
        return true;
    change->added -= (uint32_t)MIN(rows, change->added);
    return false;
}

static void read_meaning(Measurer *measurer, FileChange *change, const Comparison *sides) {
    change->only_comments = changes_only_comments(measurer, change->language, sides);
    change->imports = measurer->last_top.imports;
    change->new_imports = find_new_imports(measurer, change, sides->old_text, sides->new_text);
    if (!measurer->formats.count)
        return;
    find_marks(&measurer->formats, &(Edit){sides->new_text, sides->lines.same_start, &measurer->differ.new_lines},
               &measurer->found);
    change->marks = keep_as_json(measurer, NULL);
}

static double measure_texts(Measurer *measurer, FileChange *change, LanguageGuess guess, Str old_text, Str new_text) {
    const bool is_deleted = change->status == CHANGE_DELETED;
    const Comparison sides = compare_texts(measurer, change, guess.language, old_text, new_text);
    const LineChange lines = sides.lines;
    const Top top =
        read_top(measurer, strset_at(&measurer->batch->paths, change->path), guess,
                 is_deleted ? sides.old_text : sides.new_text, MIN(sides.same_as_last, measurer->last_same_start));
    measurer->last_top = top;
    measurer->last_was_verbatim = sides.old_text.data == old_text.data;
    measurer->last_same_start = is_deleted ? sides.old_text.length : lines.same_start;
    change->counted = true;
    change->added = lines.added;
    change->deleted = lines.deleted;
    change->reformatted = (lines.only_layout || sides.differs_in_line_ends) && old_text.length && new_text.length;
    change->patch = lines.patch;
    change->language = top.language;
    if (top.marked_generated || top.minified || sides.differs_in_regions || discount_table(measurer, change))
        change->unread = STR("generated");
    else if (!is_deleted)
        read_meaning(measurer, change, &sides);
    if (change->sketch)
        fill_sketch(change->sketch, measurer->differ.hashes[!is_deleted].items,
                    measurer->differ.hashes[!is_deleted].count);
    return (double)lines.kept_bytes / (double)MAX(1, MAX(sides.old_text.length, sides.new_text.length));
}

static double measure_notebook(Measurer *measurer, FileChange *change, Str old_text, Str new_text) {
    const Language *old_kernel = notebook_code(old_text, &measurer->old_code),
                   *new_kernel = notebook_code(new_text, &measurer->new_code);
    const LanguageGuess kernel = {new_kernel ? new_kernel : old_kernel, NO_ID, true};
    const double stayed =
        measure_texts(measurer, change, kernel, buf_str(&measurer->old_code), buf_str(&measurer->new_code));
    measurer->last_was_verbatim = false;
    return stayed;
}

double measure_change(Measurer *measurer, FileChange *change) {
    const bool notebook = is_notebook(strset_at(&measurer->batch->paths, change->path));
    const size_t size_limit = notebook ? LARGEST_NOTEBOOK : LARGEST_TEXT;
    Object *old_blob = NULL, *new_blob = NULL;
    double stayed = 0;
    change->unread = load_side(measurer, &change->new_id, size_limit, &new_blob);
    if (!change->unread.length)
        change->unread = load_side(measurer, &change->old_id, size_limit, &old_blob);
    const bool is_read = !change->unread.length;
    if (is_read && notebook)
        stayed = measure_notebook(measurer, change, object_text(old_blob), object_text(new_blob));
    else if (is_read)
        stayed = measure_texts(measurer, change, measurer->batch->path_facts.items[change->path].guess,
                               object_text(old_blob), object_text(new_blob));
    object_release(new_blob);
    object_release(measurer->last_blob);
    measurer->last_blob = old_blob;
    measurer->last_id = change->old_id;
    measurer->last_path = change->path;
    measurer->last_was_read = is_read;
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
    VECTOR_FREE(measurer->formats);
    for (int side = OLD; side <= NEW; side++) {
        buf_free(&measurer->with_newlines[side]);
        buf_free(&measurer->without_regions[side]);
    }
}
