#include "extract/content/readme.h"

#include "common/base/text.h"

enum { TOP_BYTES = 6000, PARAGRAPHS_TRIED = 4, SHORTEST_SENTENCE = 20, LONGEST_SENTENCE = 300, MOST_NAMESAKES = 16 };

static const char *const FORGES[] = {"github.com", "gitlab.com", "codeberg.org", "bitbucket.org"};
/* A sentence that has one of these, or starts with an article, says what something is. */
static const char *const DEFINING_WORDS[] = {" is a ",     " is an ",    " is the ",      " aims to ",
                                             " provides ", " lets you ", " contains the "};

bool is_readme(Str path) {
    return str_equal_any_case(str_before(path, '.'), STR("README")) &&
           str_find_byte(str_from(path, strlen("README.")), '.') == NOT_FOUND && str_find_byte(path, '/') == NOT_FOUND;
}

/* Keeps the text of links and drops their targets, tags and marks of emphasis. */
static void add_plain(Buf *out, Str line) {
    for (size_t i = 0; i < line.length; i++) {
        const Str rest = str_from(line, i);
        const int closer = str_starts(rest, STR("]("))   ? ')'
                           : str_starts(rest, STR("][")) ? ']'
                           : line.data[i] == '<'         ? '>'
                                                         : 0;
        if (closer)
            i += str_before(str_from(rest, 1), (char)closer).length + 1;
        else if (str_starts(rest, STR("`_")))
            i++;
        else if (!is_one_of(line.data[i], "[]*`"))
            buf_add_byte(out, line.data[i]);
    }
    buf_add_byte(out, ' ');
}

static bool is_prose(Str line) {
    return line.length &&
           (is_letter(line.data[0]) || line.data[0] == '(' || str_starts(line, STR("**")) ||
            (line.data[0] == '[' && !str_starts(line, STR("[!")))) &&
           !str_contains(line, STR("]: "));
}

static bool add_if_defining(Buf *out, Str paragraph) {
    const size_t stop = str_find(paragraph, STR(". "));
    const Str sentence = str_trim(stop == NOT_FOUND ? paragraph : str_head(paragraph, stop + 1));
    bool defines = str_starts(sentence, STR("A ")) || str_starts(sentence, STR("An "));
    for (size_t i = 0; i < COUNT_OF(DEFINING_WORDS); i++)
        defines |= str_contains(sentence, str_of(DEFINING_WORDS[i]));
    if (!defines || sentence.length < SHORTEST_SENTENCE || sentence.length > LONGEST_SENTENCE ||
        str_ends(sentence, STR(":")))
        return false;
    text_add_clean(out, sentence);
    return true;
}

void add_readme_description(Buf *out, Str readme) {
    Buf paragraph = {0};
    readme = str_head(readme, TOP_BYTES);
    for (size_t tried = 0; tried < PARAGRAPHS_TRIED && (readme.length || paragraph.length);) {
        Str line = NO_STR;
        str_split(&readme, '\n', &line);
        line = str_trim(line);
        if (is_prose(line)) {
            add_plain(&paragraph, line);
        } else if (paragraph.length) {
            if (add_if_defining(out, buf_str(&paragraph)))
                break;
            tried += !str_starts(line, STR("==")); /* That was a heading. */
            buf_clear(&paragraph);
        }
    }
    buf_free(&paragraph);
}

static bool starts_with_name(Str text, Str name) {
    const Str after = str_from(text, name.length);
    const bool ends_there = !after.length || !(is_alphanumeric(after.data[0]) || is_one_of(after.data[0], "-_"));
    return ends_there && str_equal_any_case(str_head(text, name.length), name);
}

/* Moves to the path of the next link to that forge. */
static bool skip_to_path(Str *text, Str forge) {
    const size_t at = str_find(*text, forge);
    if (at != NOT_FOUND)
        *text = str_from(*text, at + forge.length + 1);
    return at != NOT_FOUND;
}

Str host_linked_with(Str text, Str repository) {
    if (str_find_byte(repository, '/') == NOT_FOUND)
        return NO_STR;
    for (size_t i = 0; i < COUNT_OF(FORGES); i++)
        for (Str path = text; skip_to_path(&path, str_of(FORGES[i]));)
            if (starts_with_name(path, repository))
                return str_of(FORGES[i]);
    return NO_STR;
}

static Str leading_owner(Str path) {
    size_t length = 0;
    while (length < path.length && (is_alphanumeric(path.data[length]) || is_one_of(path.data[length], "-_")))
        length++;
    return str_starts(str_from(path, length), STR("/")) ? str_head(path, length) : NO_STR;
}

void add_linked_namesakes(StrSet *namesakes, Str text, Str repository) {
    const Str name = str_after_last(repository, '/');
    Buf namesake = {0};
    for (size_t i = 0; i < COUNT_OF(FORGES); i++) {
        for (Str path = text; strset_count(namesakes) < MOST_NAMESAKES && skip_to_path(&path, str_of(FORGES[i]));) {
            const Str owner = leading_owner(path);
            if (!owner.length || !starts_with_name(str_from(path, owner.length + 1), name) ||
                starts_with_name(path, repository))
                continue;
            buf_clear(&namesake);
            buf_add_lower(&namesake, str_head(path, owner.length + 1 + name.length));
            strset_add(namesakes, buf_str(&namesake));
        }
    }
    buf_free(&namesake);
}
