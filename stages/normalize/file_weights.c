#include "normalize/file_weights.h"

#include "common/base/tally.h"
#include "common/vocab/weights.h"

#include <math.h>

typedef struct {
    Str path, status, language, unread;
    bool reformatted, only_comments;
    const Json *added, *deleted, *imports, *new_imports, *marks;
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
        else if (str_equal(key, STR("marks")))
            file.marks = member;
        else if (str_equal(key, STR("only_comments")))
            file.only_comments = json_is(member, JSON_KIND_TRUE);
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

double size_of_lines(double lines) {
    const double size = log1p(lines / SMALL_CHANGE_LINES) / log1p(UNIT_COMMIT_LINES / SMALL_CHANGE_LINES);
    return size > 1 ? MIN(LARGEST_COMMIT, 1 + GROWTH_PAST_A_UNIT * (size - 1)) : size;
}

static double weight_of_kind(const WeighedFile *weighed) {
    const Language *language = weighed->language.language;
    if (weighed->meaning.is_tool_file && (!language || language->kind == LANGUAGE_DATA))
        return TOOL_FILE_WEIGHT;
    return language ? LANGUAGE_KIND_WEIGHTS[language->kind] : UNKNOWN_LANGUAGE_WEIGHT;
}

/* Only the file's place in the code is left of it. */
static void reduce_to_text(WeighedFile *weighed, LanguageMeaning language, HitRange hits) {
    weighed->is_only_text = true;
    weighed->is_manifest = false;
    weighed->language = language;
    weighed->meaning.hits = hits;
    weighed->meaning.role = NO_STR;
    weighed->imports = weighed->new_imports = weighed->marks = NULL;
}

/* Settles what the changed lines are, and returns the weight of one. */
static double classify_lines(Meanings *meanings, const ChangedFile *file, WeighedFile *weighed) {
    StringsKind strings = weighed->meaning.strings.kind;
    if (strings == STRINGS_TRANSLATED_IF_XML)
        strings = str_is(file->language, "XML") ? STRINGS_TRANSLATED : STRINGS_NONE;
    /* Whoever only takes strings out has translated nothing. */
    weighed->is_translation = strings == STRINGS_TRANSLATED && (!file->added || lines_in(file->added));
    if (weighed->is_translation) {
        reduce_to_text(weighed, (LanguageMeaning){0}, meaning_of_package(meanings, STR("format:translation")).hits);
        return TRANSLATION_WEIGHT;
    }
    if (strings && !is_prose_file(weighed)) {
        reduce_to_text(weighed, (LanguageMeaning){0}, (HitRange){0});
        return LANGUAGE_KIND_WEIGHTS[LANGUAGE_DATA];
    }
    JSON_EACH(mark, file->marks)
        weighed->meaning.is_tool_file |= meaning_of_package(meanings, json_str(mark)).hits.count > 0;
    const double weight = weight_of_kind(weighed);
    if (!file->only_comments)
        return weight;
    reduce_to_text(weighed, meaning_of_language(meanings, STR("Text")), (HitRange){0});
    return MIN(weight, LANGUAGE_KIND_WEIGHTS[LANGUAGE_PROSE]);
}

static double weighted_lines(const ChangedFile *file, const WeighedFile *weighed, double weight) {
    if (str_is(file->status, "deleted"))
        weight *= DELETED_FILE_WEIGHT;
    else if (str_is(file->status, "moved"))
        weight *= MOVED_FILE_WEIGHT;
    const double lines = file->added ? counted_lines(file) : LINES_OF_UNREAD_FILE;
    const double for_dependencies =
        weighed->is_manifest ? LINES_PER_DEPENDENCY * (double)json_count(file->new_imports) : 0;
    return MAX(weight * MIN(lines, MOST_LINES_PER_FILE), MIN(for_dependencies, UNIT_COMMIT_LINES));
}

static bool weigh_file(Meanings *meanings, const Json *object, bool is_from_platform, WeighedFile *weighed) {
    const ChangedFile file = read_file(object);
    const bool may_be_denied = str_is(file.unread, "vendored") || str_is(file.unread, "generated");
    if (file.reformatted || (file.unread.length && !(may_be_denied && meanings->repo.attributes.count)))
        return false;
    *weighed = (WeighedFile){file.path,
                             meaning_of_path(meanings, file.path),
                             meaning_of_language(meanings, file.language),
                             file.imports,
                             file.new_imports,
                             file.marks,
                             str_is(file.status, "added"),
                             .changed_lines = lines_in(file.added) + lines_in(file.deleted)};
    if (weighed->meaning.attribute == SAID_YES || (may_be_denied && weighed->meaning.attribute != SAID_NO))
        return false;
    weighed->is_manifest =
        file.new_imports && !(weighed->language.language && weighed->language.language->import_syntax.length);
    if (weighed->meaning.is_settings)
        weighed->language.hits = (HitRange){0};
    if (is_from_platform && weighed->meaning.strings.kind != STRINGS_SOURCE)
        weighed->meaning.strings.kind = STRINGS_TRANSLATED;
    const double weight = classify_lines(meanings, &file, weighed);
    weighed->lines = weighted_lines(&file, weighed, weight);
    return weighed->lines > 0;
}

/* A change to very many files, or a tiny one to many, was made by a tool or copied in. */
static double sweep_weight(double files, double changed_lines) {
    const double breadth = files > SWEEP_FILES ? pow(SWEEP_FILES / files, SWEEP_EXPONENT) : 1;
    return files >= THIN_SWEEP_FILES && changed_lines <= files * THIN_SWEEP_LINES_PER_FILE ? breadth * THIN_SWEEP_WEIGHT
                                                                                           : breadth;
}

/* Nobody writes many languages at once: such a commit merges templates, or fetches other people's translations.
 * And where the code or the original text changes as much, a developer has only put in their own strings. */
static bool is_translating(const WeighedFiles *files) {
    StrSet locales = {0};
    double translated = 0, all = 0;
    VECTOR_EACH(file, *files) {
        all += (double)file->changed_lines;
        if (!file->is_translation)
            continue;
        translated += (double)file->changed_lines;
        strset_add(&locales, str_or(file->meaning.strings.locale, str_after_last(file->path, '/')));
    }
    const bool is_mass = strset_count(&locales) > MOST_LOCALES_OF_A_TRANSLATOR;
    strset_free(&locales);
    return !is_mass && translated >= all * LEAST_SHARE_OF_TRANSLATION;
}

static void discount_untranslated_strings(WeighedFiles *files) {
    double count = 0;
    bool has_code = false;
    VECTOR_EACH(file, *files) {
        count += file->is_translation;
        has_code |= file->language.language && file->language.language->kind == LANGUAGE_CODE;
    }
    const bool translates = count > 0 && is_translating(files);
    VECTOR_EACH(file, *files) {
        /* A catalogue of all languages that changes with the code has only gained that code's strings. */
        if (!file->is_translation || (translates && (!has_code || file->meaning.strings.locale.length)))
            continue;
        file->is_translation = false;
        file->meaning.hits = (HitRange){0};
        file->lines = MIN(file->lines, LINES_OF_MASS_TRANSLATION / (count * count));
    }
}

bool has_only_prose(const WeighedFiles *files) {
    VECTOR_EACH(file, *files)
        if (!is_prose_file(file))
            return false;
    return files->count > 0;
}

bool has_only_text(const WeighedFiles *files) {
    VECTOR_EACH(file, *files)
        if (!file->is_only_text)
            return false;
    return files->count > 0;
}

double weigh_files(Meanings *meanings, const Json *files, Str subject, WeighedFiles *earning) {
    double lines = 0, changed_lines = 0, shares = 0, reformatted = 0;
    const Platform platform = platform_of_subject(subject);
    earning->count = 0;
    if (platform == PLATFORM_ANONYMOUS)
        return 0;
    JSON_EACH(object, files) {
        WeighedFile file;
        if (weigh_file(meanings, object, platform == PLATFORM_CREDITING, &file))
            VECTOR_PUSH(*earning, file);
        else
            reformatted += json_get_flag(object, "reformatted");
    }
    if (platform != PLATFORM_CREDITING)
        discount_untranslated_strings(earning);
    VECTOR_EACH(file, *earning) {
        file->share = sqrt(file->lines);
        lines += file->lines;
        changed_lines += (double)file->changed_lines;
        shares += file->share;
    }
    VECTOR_EACH(file, *earning)
        file->share /= shares;
    const double count = (double)earning->count;
    /* What is left of a commit that mostly reformats is the formatter's work too. */
    const double formatter = reformatted > count ? count / (count + reformatted) : 1;
    return size_of_lines(lines) * sweep_weight(count, changed_lines) * formatter;
}
