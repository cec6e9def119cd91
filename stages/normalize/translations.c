#include "normalize/translations.h"

#include "common/base/glob.h"
#include "common/vocab/word_list.h"

enum { LONGEST_LOCALE = 20, LONGEST_TEXT = 1000 };

typedef enum {
    CREDITED_SUBJECT,
    SUBJECT,
    TRANSLATION,
    XML,
    SOURCE,
    MANUAL,
    FOLDER,
    EXTENSION,
    COMMON,
    LANGUAGE,
    VARIANT,
    SOURCE_LOCALE,
    LIST_COUNT
} List;
static const char *const LIST_NAMES[LIST_COUNT] = {"credited subject", "subject",  "translation", "xml",
                                                   "source",           "manual",   "folder",      "extension",
                                                   "common",           "language", "variant",     "source locale"};

static StrSet lists[LIST_COUNT];
static Buf lower, generic;

static bool is_listed(List list, Str word) { return strset_has(&lists[list], word); }

static bool matches_any(List list, Str path) {
    const Str extension = str_after_last(path, '.');
    VECTOR_EACH(pattern, lists[list].strings) {
        if (!str_ends(*pattern, extension))
            continue;
        for (Str rest = path, part; rest.length; str_split(&rest, '/', &part))
            if (glob_match(*pattern, rest))
                return true;
    }
    return false;
}

static Str take_subtag(Str *text) {
    size_t length = 0;
    while (length < text->length && !is_one_of(text->data[length], "-_+@"))
        length++;
    const Str subtag = str_head(*text, length);
    *text = str_from(*text, length + 1);
    return subtag;
}

/* Android writes a region as rBR, and Latin America is 419. */
static bool is_region(Str subtag) {
    return subtag.length == 2 || (subtag.length == 3 && (subtag.data[0] == 'r' || is_digit(subtag.data[0])));
}

/* The locale's language; empty if the text is no locale. */
static Str language_of(Str locale) {
    str_skip(&locale, STR("b+"));
    const Str language = take_subtag(&locale);
    if (!is_listed(COMMON, language) && !is_listed(LANGUAGE, language))
        return NO_STR;
    while (locale.length) {
        const Str subtag = take_subtag(&locale);
        if (!is_region(subtag) && !is_listed(VARIANT, subtag))
            return NO_STR;
    }
    return language;
}

/* locales/de.json, lang/de/auth.php and config/locales/devise.de.yml. */
static bool is_in_locale_folder(Str before, Str after) {
    const Str extension = str_after_last(after, '.');
    const bool is_whole_name = !before.length || str_ends(before, STR("/"));
    const bool names_folder = str_starts(after, STR("/")), ends_name = after.length == extension.length + 1;
    if (!is_listed(EXTENSION, extension) || !(names_folder ? is_whole_name : ends_name))
        return false;
    for (Str folder; str_split(&before, '/', &folder);)
        if (is_listed(FOLDER, folder) ||
            (!before.length && !is_whole_name && is_listed(FOLDER, str_head(folder, folder.length - 1))))
            return true;
    return false;
}

static StringsKind kind_with_locale(Str path, size_t start, Str locale, Str language) {
    const Str before = str_head(path, start), after = str_from(path, start + locale.length);
    const bool is_source = is_listed(SOURCE_LOCALE, locale);
    buf_set(&generic, before);
    buf_add_byte(&generic, '%');
    buf_add(&generic, after);
    if (matches_any(TRANSLATION, buf_str(&generic)) || is_in_locale_folder(before, after))
        return is_source ? STRINGS_SOURCE : STRINGS_TRANSLATED;
    if (!is_source && is_listed(COMMON, language) && matches_any(MANUAL, buf_str(&generic)))
        return STRINGS_TRANSLATED;
    return matches_any(XML, buf_str(&generic)) ? STRINGS_TRANSLATED_IF_XML : STRINGS_NONE;
}

static void load(void) {
    if (!strset_count(&lists[TRANSLATION]))
        for (List list = 0; list < LIST_COUNT; list++)
            word_list_load(&lists[list], "translation-files", "words", LIST_NAMES[list]);
}

static Str in_lower_case(Str text) {
    buf_clear(&lower);
    buf_add_lower(&lower, str_head(text, LONGEST_TEXT));
    return buf_str(&lower);
}

static bool has_subject(List list, Str subject) {
    VECTOR_EACH(pattern, lists[list].strings)
        if (str_starts(subject, str_before(*pattern, ' ')) && glob_match(*pattern, subject))
            return true;
    return false;
}

Platform platform_of_subject(Str subject) {
    load();
    subject = in_lower_case(subject);
    if (has_subject(CREDITED_SUBJECT, subject))
        return PLATFORM_CREDITING;
    return has_subject(SUBJECT, subject) ? PLATFORM_ANONYMOUS : PLATFORM_NONE;
}

StringsFile strings_file_of(Str path) {
    load();
    const Str text = in_lower_case(path);
    if (matches_any(SOURCE, text))
        return (StringsFile){STRINGS_SOURCE};
    for (size_t start = 0; start < text.length; start++) {
        if (start && !is_one_of(text.data[start - 1], "/._-"))
            continue;
        const Str locale = str_before(str_before(str_head(str_from(text, start), LONGEST_LOCALE), '/'), '.');
        const Str language = language_of(locale);
        const StringsKind kind = language.length ? kind_with_locale(text, start, locale, language) : STRINGS_NONE;
        if (kind)
            return (StringsFile){kind, str_head(str_from(path, start), locale.length)};
    }
    if (matches_any(TRANSLATION, text))
        return (StringsFile){STRINGS_TRANSLATED};
    return (StringsFile){matches_any(XML, text) ? STRINGS_TRANSLATED_IF_XML : STRINGS_NONE};
}
