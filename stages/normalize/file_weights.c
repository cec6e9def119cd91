#include "normalize/file_weights.h"

#include "common/base/tally.h"
#include "common/vocab/weights.h"

#include <math.h>

typedef struct {
    Str path, status, language, unread;
    bool reformatted;
    const Json *added, *deleted, *imports, *new_imports;
} ChangedFile;

/* One pass over the members, since this runs for every file of every commit. */
static ChangedFile read_file(const Json *object) {
    ChangedFile file = {0};
    JSON_EACH_MEMBER(member, object) {
        const Str key = json_key(member);
        if (str_equal(key, STR("path")))
            file.path = json_str(member);
        else if (str_equal(key, STR("language")))
            file.language = json_str(member);
        else if (str_equal(key, STR("added")))
            file.added = member;
        else if (str_equal(key, STR("deleted")))
            file.deleted = member;
        else if (str_equal(key, STR("imports")))
            file.imports = member;
        else if (str_equal(key, STR("new_imports")))
            file.new_imports = member;
        else if (str_equal(key, STR("status")))
            file.status = json_str(member);
        else if (str_equal(key, STR("unread")))
            file.unread = json_str(member);
        else if (str_equal(key, STR("reformatted")))
            file.reformatted = json_is(member, JSON_KIND_TRUE);
    }
    return file;
}

static int64_t lines_in(const Json *count) { return bounded_amount(json_int(count)); }

/* Upkeep mostly replaces lines, and building mostly adds them. */
static double counted_lines(const ChangedFile *file) {
    const double added = (double)lines_in(file->added), deleted = (double)lines_in(file->deleted);
    const double rewritten_after_first = MAX(0, MIN(added, deleted) - 1);
    return added + DELETED_LINE_WEIGHT * deleted - REWRITTEN_LINE_DISCOUNT * rewritten_after_first;
}

static double size_of_lines(double lines) {
    const double size = log1p(lines / SMALL_CHANGE_LINES) / log1p(UNIT_COMMIT_LINES / SMALL_CHANGE_LINES);
    return size > 1 ? MIN(LARGEST_COMMIT, 1 + GROWTH_PAST_A_UNIT * (size - 1)) : size;
}

static double weighted_lines(const ChangedFile *file, const WeighedFile *weighed) {
    const Language *language = weighed->language.language;
    double weight = language ? LANGUAGE_KIND_WEIGHTS[language->kind] : UNKNOWN_LANGUAGE_WEIGHT;
    if (weighed->meaning.is_tool_file && (!language || language->kind == LANGUAGE_DATA))
        weight = TOOL_FILE_WEIGHT;
    if (str_is(file->status, "deleted"))
        weight *= DELETED_FILE_WEIGHT;
    else if (str_is(file->status, "moved"))
        weight *= MOVED_FILE_WEIGHT;
    const double lines = file->added ? counted_lines(file) : LINES_OF_UNREAD_FILE;
    const double for_dependencies =
        weighed->is_manifest ? LINES_PER_DEPENDENCY * (double)json_count(file->new_imports) : 0;
    return MAX(weight * MIN(lines, MOST_LINES_PER_FILE), MIN(for_dependencies, UNIT_COMMIT_LINES));
}

static bool weigh_file(Meanings *meanings, const Json *object, WeighedFile *weighed) {
    const ChangedFile file = read_file(object);
    const bool may_be_denied = str_is(file.unread, "vendored") || str_is(file.unread, "generated");
    if (file.reformatted || (file.unread.length && !(may_be_denied && meanings->repo.attributes.count)))
        return false;
    *weighed = (WeighedFile){file.path,
                             meaning_of_path(meanings, file.path),
                             meaning_of_language(meanings, file.language),
                             file.imports,
                             file.new_imports,
                             str_is(file.status, "added"),
                             .changed_lines = lines_in(file.added) + lines_in(file.deleted)};
    if (weighed->meaning.attribute == SAID_YES || (may_be_denied && weighed->meaning.attribute != SAID_NO))
        return false;
    weighed->is_manifest =
        file.new_imports && !(weighed->language.language && weighed->language.language->import_syntax.length);
    weighed->lines = weighted_lines(&file, weighed);
    return weighed->lines > 0;
}

/* A change to very many files, or a tiny one to many, was made by a tool or copied in. */
static double sweep_weight(double files, double changed_lines) {
    const double breadth = files > SWEEP_FILES ? pow(SWEEP_FILES / files, SWEEP_EXPONENT) : 1;
    return files >= THIN_SWEEP_FILES && changed_lines <= files * THIN_SWEEP_LINES_PER_FILE ? breadth * THIN_SWEEP_WEIGHT
                                                                                           : breadth;
}

double weigh_files(Meanings *meanings, const Json *files, WeighedFiles *earning) {
    double lines = 0, changed_lines = 0, shares = 0, reformatted = 0;
    earning->count = 0;
    JSON_EACH(object, files) {
        WeighedFile file;
        if (!weigh_file(meanings, object, &file)) {
            reformatted += json_get_flag(object, "reformatted");
            continue;
        }
        file.share = sqrt(file.lines);
        lines += file.lines;
        changed_lines += (double)file.changed_lines;
        shares += file.share;
        VECTOR_PUSH(*earning, file);
    }
    VECTOR_EACH(file, *earning)
        file->share /= shares;
    const double count = (double)earning->count;
    /* What is left of a commit that mostly reformats is the formatter's work too. */
    const double formatter = reformatted > count ? count / (count + reformatted) : 1;
    return size_of_lines(lines) * sweep_weight(count, changed_lines) * formatter;
}
