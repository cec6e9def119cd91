#include "extract/content/licences.h"

#include "common/base/text.h"
#include "common/vocab/word_list.h"
#include "extract/content/file_language.h"

/* Deeper down, "external" and "dependencies" are mostly packages of the project's own. */
enum { DEEPEST_LIBRARY_PLACE = 2, SHORTEST_NAME = 3 };

static struct {
    StrSet licences, library_places, likely_places, vendoring, importing, no_holders;
    Buf lower;
} words;

static bool is_listed(const StrSet *set, Str word) {
    if (!strset_count(&words.licences)) {
        word_list_load(&words.licences, "copied-words", "words", "licence");
        word_list_load(&words.library_places, "copied-words", "words", "library place");
        word_list_load(&words.likely_places, "copied-words", "words", "likely place");
        word_list_load(&words.vendoring, "copied-words", "words", "vendoring");
        word_list_load(&words.importing, "copied-words", "words", "importing");
        word_list_load(&words.no_holders, "copied-words", "words", "no holder");
    }
    buf_clear(&words.lower);
    buf_add_lower(&words.lower, word);
    return strset_has(set, buf_str(&words.lower));
}

/* license.py is a program. */
bool is_licence(Str path) {
    const Str stem = str_before(str_after_last(path, '/'), '.');
    if (!is_listed(&words.licences, stem) && !is_listed(&words.licences, str_before(stem, '-')))
        return false;
    const Language *language = language_by_path(path).language;
    return !language || language->kind == LANGUAGE_PROSE;
}

void add_name_words(StrSet *found, Str text) {
    Buf folded = {0};
    text_add_words(&folded, text);
    for (Str rest = buf_str(&folded), word; str_split(&rest, ' ', &word);)
        if (word.length >= SHORTEST_NAME && !is_digit(word.data[0]) && !is_listed(&words.no_holders, word))
            strset_add(found, word);
    buf_free(&folded);
}

/* The licence's own prose has lines that start with the word too, but no sign or year after it. */
void add_holder_words(StrSet *found, Str licence) {
    for (Str line; str_split(&licence, '\n', &line);) {
        while (line.length && !is_alphanumeric(line.data[0]))
            line = str_from(line, 1);
        const Str after = str_trim(str_from(line, strlen("Copyright")));
        if (str_equal_any_case(str_head(line, strlen("Copyright")), STR("Copyright")) && after.length &&
            !is_lower(after.data[0]) && !is_one_of(after.data[0], ",.\"") &&
            !(is_upper(line.data[1]) && is_upper(after.data[0])))
            add_name_words(found, after);
    }
}

Str licence_title(Str licence) { return str_trim(str_before(str_trim(licence), '\n')); }

bool share_a_word(const StrSet *a, const StrSet *b) {
    VECTOR_EACH(word, a->strings)
        if (strset_has(b, *word))
            return true;
    return false;
}

FolderPlace place_of_folder(Str folder) {
    const size_t slash = str_find_last(folder, '/');
    if (slash == NOT_FOUND)
        return PLACE_ORDINARY;
    const Str above = str_head(folder, slash), name = str_after_last(above, '/');
    size_t depth = 0;
    for (Str rest = above, part; str_split(&rest, '/', &part);)
        depth++;
    if (is_listed(&words.library_places, name))
        return depth <= DEEPEST_LIBRARY_PLACE ? PLACE_OF_LIBRARIES : PLACE_LIKELY;
    return is_listed(&words.likely_places, name) ? PLACE_LIKELY : PLACE_ORDINARY;
}

/* How many numbers stand between dots at the start: 3 for "1.3.1". */
static size_t version_parts(Str text) {
    size_t parts = 0;
    str_skip(&text, STR("v"));
    for (Str part; str_split(&text, '.', &part) && part.length && is_digit(part.data[0]);)
        parts++;
    return parts;
}

/* With two numbers it is as often an adapter for that version: spark-3.5. */
bool is_release_folder(Str folder) {
    const Str name = str_after_last(folder, '/');
    for (size_t i = 1; i < name.length; i++)
        if (name.data[i] == '-' && is_letter(name.data[0]) && version_parts(str_from(name, i + 1)) >= 3)
            return true;
    return false;
}

bool announces_copy(Str subject, Str folder) {
    const Str name = str_after_last(folder, '/');
    bool names_it = false, vendors = false, imports = false, has_version = false;
    for (Str word; str_split(&subject, ' ', &word);) {
        has_version |= version_parts(word) >= 2;
        str_drop(&word, STR(":"));
        names_it |= str_equal_any_case(word, name);
        vendors |= !names_it && is_listed(&words.vendoring, word);
        imports |= !names_it && is_listed(&words.importing, word);
    }
    return names_it && (vendors || (imports && has_version));
}
