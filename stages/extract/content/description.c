#include "extract/content/description.h"

#include "common/base/text.h"
#include "common/vocab/word_list.h"
#include "extract/content/paragraphs.h"

enum {
    TOP_BYTES = 16 * 1024,
    PARAGRAPHS_TRIED = 14,
    OPENING_PARAGRAPHS = 3,
    SENTENCES_TRIED = 2,
    FEWEST_WORDS = 3,
    FEWEST_WORDS_OF_A_PHRASE = 4,
    LONGEST_SENTENCE = 300,
    LONGEST_SUBJECT_WORDS = 7,
    LONGEST_TITLE_WORDS = 4,
    SHORTEST_NAME = 2
};

typedef enum {
    DEFINING,
    DOING,
    PREAMBLE,
    KIND_OF_PROJECT,
    NOTICE,
    ASIDE,
    ABOUT,
    ABBREVIATION,
    WORD_KIND_COUNT
} WordKind;
static const char *const WORD_KIND_NAMES[WORD_KIND_COUNT] = {"defining", "doing", "preamble", "kind of project",
                                                             "notice",   "aside", "about",    "abbreviation"};

/* Where in the README a sentence stands. */
typedef struct {
    StrSet names;     /* of the project, with only their letters and digits */
    bool is_about;    /* before the first section, or in one on what the project is */
    size_t paragraph; /* in the section */
    size_t sentence;  /* in the paragraph */
} Context;

static const StrSet *words_of(WordKind kind) {
    static StrSet lists[WORD_KIND_COUNT];
    if (!strset_count(&lists[kind]))
        word_list_load(&lists[kind], "description-words", "words", WORD_KIND_NAMES[kind]);
    return &lists[kind];
}

/* The length of the longest such phrase that starts the text, or 0. */
static size_t phrase_at(Str text, WordKind kind) {
    size_t longest = 0;
    VECTOR_EACH(phrase, words_of(kind)->strings)
        if (str_equal_any_case(str_head(text, phrase->length), *phrase) &&
            (text.length == phrase->length || is_one_of(text.data[phrase->length], " ,.:;!?'")))
            longest = MAX(longest, phrase->length);
    return longest;
}

static bool has_phrase(Str text, WordKind kind) {
    for (Str word; text.length; str_split(&text, ' ', &word))
        if (phrase_at(text, kind))
            return true;
    return false;
}

static size_t count_words(Str text) {
    size_t count = 0;
    for (Str word; str_split(&text, ' ', &word);)
        count++;
    return count;
}

static void add_name(StrSet *names, Str name) {
    Buf squashed = {0};
    text_add_squashed(&squashed, name);
    if (squashed.length >= SHORTEST_NAME)
        strset_add(names, buf_str(&squashed));
    buf_free(&squashed);
}

/* "Apache Arrow" names arrow; "Arrow's parser" does not. */
static bool ends_with_name(const StrSet *names, Str subject) {
    Buf squashed = {0};
    bool found = false;
    for (Str word; subject.length && !found; str_split(&subject, ' ', &word)) {
        buf_clear(&squashed);
        text_add_squashed(&squashed, subject);
        found = strset_has(names, buf_str(&squashed));
        /* Only the other words of a name may come before it. */
        if (is_lower(subject.data[0]))
            break;
    }
    buf_free(&squashed);
    return found;
}

static bool names_project(const StrSet *names, Str subject) {
    const Str last = str_after_last(subject, ' ');
    return ends_with_name(names, subject) ||
           (phrase_at(last, KIND_OF_PROJECT) &&
            ends_with_name(names, str_trim(str_head(subject, subject.length - last.length))));
}

/* Where the brackets that open at `start` are closed, or the end. */
static size_t after_brackets(Str text, size_t start) {
    size_t end = start + 1;
    for (size_t depth = 1; depth && end < text.length; end++) {
        depth += text.data[end] == '(';
        depth -= text.data[end] == ')';
    }
    return end;
}

/* It also closes the gaps that they, or markup, leave before punctuation. */
static void add_without_brackets(Buf *out, Str text) {
    for (size_t i = 0; i < text.length;) {
        const bool follows_space = out->length && out->data[out->length - 1] == ' ';
        const bool ends_clause = is_one_of(text.data[i], ",.:") && (i + 1 == text.length || text.data[i + 1] == ' ');
        if (follows_space && text.data[i] == '(') {
            i = after_brackets(text, i);
            continue;
        }
        out->length -= follows_space && (ends_clause || text.data[i] == ' ');
        buf_add_byte(out, text.data[i++]);
    }
    out->length -= str_ends(buf_str(out), STR(" "));
}

static bool is_abbreviation(Str word) {
    VECTOR_EACH(known, words_of(ABBREVIATION)->strings)
        if (str_equal_any_case(word, *known))
            return true;
    return word.length == 1 && is_upper(word.data[0]) && !is_one_of(word.data[0], "CRD");
}

static Str take_sentence(Str *text) {
    size_t end = 0;
    while (end + 1 < text->length && !(is_one_of(text->data[end], ".!?") && text->data[end + 1] == ' ' &&
                                       !is_abbreviation(str_after_last(str_head(*text, end), ' '))))
        end++;
    const Str sentence = str_head(*text, end + 1);
    *text = str_trim(str_from(*text, end + 1));
    return sentence;
}

static bool is_presentable(Str sentence) {
    size_t foreign = 0;
    for (size_t i = 0; i < sentence.length; i++) {
        foreign += !is_ascii(sentence.data[i]);
        if (is_one_of(sentence.data[i], "|{}<>[]=$"))
            return false;
    }
    return count_words(sentence) >= FEWEST_WORDS && sentence.length <= LONGEST_SENTENCE &&
           foreign * 4 < sentence.length && !is_one_of(sentence.data[sentence.length - 1], ":?,;") &&
           (is_alphanumeric(sentence.data[0]) || is_one_of(sentence.data[0], ".@\"")) &&
           !str_contains(sentence, STR("://")) && !str_contains(sentence, STR("·")) &&
           !str_contains(sentence, STR("•")) && !has_phrase(sentence, NOTICE);
}

static void offer(Description *description, Str sentence, Merit merit, bool capitalise) {
    if (merit <= description->merit || !is_presentable(sentence))
        return;
    description->merit = merit;
    str_drop(&sentence, STR("!"));
    buf_set(&description->text, sentence);
    if (capitalise && is_lower(sentence.data[0]) && !is_upper(sentence.data[1]))
        description->text.data[0] -= 'a' - 'A';
    if (!str_ends(sentence, STR(".")))
        buf_add_byte(&description->text, '.');
}

static bool starts_with_article(Str text) {
    const Str word = str_before(text, ' ');
    return str_equal_any_case(word, STR("a")) || str_equal_any_case(word, STR("an"));
}

/* A phrase may go on as it likes after "that" or "for", but what comes before must be no clause. */
static bool is_bare_phrase(Str sentence) {
    static const char *const JOINS[] = {" that ", " which ", " for ", " to ", " where ", " with "};
    for (size_t i = 0; i < COUNT_OF(JOINS); i++)
        sentence = str_head(sentence, str_find(sentence, str_of(JOINS[i])));
    return !has_phrase(sentence, ASIDE) && str_find_byte(sentence, ':') == NOT_FOUND;
}

static bool means_this_project(Str subject) {
    return str_starts(subject, STR("This ")) && phrase_at(str_after_last(subject, ' '), KIND_OF_PROJECT);
}

/* For a sentence whose subject is the project. */
static Merit merit_of_statement(const Context *context, Str sentence) {
    Str rest = sentence, word;
    for (int words = 0; words < LONGEST_SUBJECT_WORDS && str_split(&rest, ' ', &word); words++) {
        const bool defines = phrase_at(rest, DEFINING) > 0;
        if (!defines && !phrase_at(rest, DOING))
            continue;
        const Str subject = str_trim(str_head(sentence, sentence.length - rest.length));
        if (names_project(&context->names, str_before(subject, ',')))
            return defines ? MERIT_DEFINITION : context->is_about ? MERIT_DOING : MERIT_NONE;
        if (context->is_about && means_this_project(subject))
            return defines ? MERIT_TAGLINE : MERIT_DOING;
        break;
    }
    return MERIT_NONE;
}

/* What follows "Widgets: " or "Widgets - "; empty if the text has no such label. */
static Str after_label(Str text, Str *label) {
    static const char *const SEPARATORS[] = {": ", " - ", " – ", " — ", " -- "};
    Str rest = NO_STR;
    *label = text;
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        const size_t at = str_find(*label, str_of(SEPARATORS[i]));
        if (at != NOT_FOUND) {
            *label = str_head(text, at);
            rest = str_from(text, at + strlen(SEPARATORS[i]));
        }
    }
    return rest;
}

static void judge_sentence(Description *description, const Context *context, Str sentence) {
    const Merit merit = merit_of_statement(context, sentence);
    /* A definition is whole without the list that it leads to. */
    offer(description,
          str_head(sentence, sentence.length - (merit == MERIT_DEFINITION && str_ends(sentence, STR(":")))), merit,
          false);
    if (!context->is_about || context->paragraph >= OPENING_PARAGRAPHS)
        return;
    const size_t preamble = phrase_at(sentence, PREAMBLE);
    Str label, phrase = str_trim(str_from(sentence, preamble));
    const Str labelled = after_label(phrase, &label);
    if (labelled.length && names_project(&context->names, label))
        phrase = labelled;
    const bool is_first = !context->sentence;
    if ((!is_first && !preamble) || !is_bare_phrase(phrase))
        return;
    if (count_words(phrase) < FEWEST_WORDS_OF_A_PHRASE)
        return;
    if (starts_with_article(phrase))
        offer(description, phrase, MERIT_TAGLINE, true);
    else if (preamble ? str_ends(str_head(sentence, preamble), STR("s")) : !is_lower(phrase.data[0]) || labelled.length)
        offer(description, phrase, MERIT_OPENING, true);
}

static void judge_paragraph(Description *description, Context *context, Str text) {
    Buf plain = {0};
    add_without_brackets(&plain, text);
    Str rest = buf_str(&plain);
    for (context->sentence = 0; rest.length && context->sentence < SENTENCES_TRIED; context->sentence++)
        judge_sentence(description, context, take_sentence(&rest));
    buf_free(&plain);
}

static Str without_version(Str name) {
    const Str last = str_after_last(name, ' ');
    const bool is_version = last.length && last.length < name.length && is_digit(last.data[0]);
    return is_version ? str_head(name, name.length - last.length) : name;
}

static void read_title(Description *description, Context *context, Str title) {
    Buf plain = {0};
    add_without_brackets(&plain, title);
    Str name;
    const Str subtitle = after_label(buf_str(&plain), &name);
    if (count_words(name) <= LONGEST_TITLE_WORDS)
        add_name(&context->names, without_version(name));
    else if (!subtitle.length && is_bare_phrase(name))
        offer(description, name, MERIT_SUBTITLE, false);
    offer(description, buf_str(&plain), merit_of_statement(context, buf_str(&plain)), false);
    if (is_bare_phrase(subtitle))
        offer(description, subtitle, MERIT_SUBTITLE, true);
    buf_free(&plain);
}

void describe_from_readme(Description *description, Str readme, Str repository) {
    Paragraphs paragraphs = {0};
    Context context = {.is_about = true};
    size_t tried = 0, headings = 0;
    add_name(&context.names, str_after_last(repository, '/'));
    read_paragraphs(&paragraphs, str_head(readme, TOP_BYTES));
    for (size_t i = 0; i < paragraphs.list.count && tried < PARAGRAPHS_TRIED; i++) {
        const Paragraph *paragraph = &paragraphs.list.items[i];
        if (paragraph->is_heading) {
            const bool is_title = !headings++ && !tried;
            const bool is_motto = headings == 2 && !tried &&
                                  (starts_with_article(paragraph->text) || str_ends(paragraph->text, STR(".")));
            if (is_title)
                read_title(description, &context, paragraph->text);
            else if (is_motto)
                judge_paragraph(description, &context, paragraph->text);
            context.is_about = is_title || is_motto || phrase_at(paragraph->text, ABOUT) ||
                               names_project(&context.names, paragraph->text);
            context.paragraph = 0;
        } else if (!paragraph->is_mostly_links) {
            judge_paragraph(description, &context, paragraph->text);
            context.paragraph++;
            tried++;
        }
    }
    strset_free(&context.names);
    paragraphs_free(&paragraphs);
}

/* A manifest at the top may be that of a side line, such as bindings or the manual's tools. */
static bool has_namesake(const StrSet *packages, Str repository) {
    Buf project = {0}, package = {0};
    bool found = false;
    text_add_squashed(&project, str_after_last(repository, '/'));
    VECTOR_EACH(name, packages->strings) {
        buf_clear(&package);
        text_add_squashed(&package, str_after_last(str_after_last(*name, ':'), '/'));
        found |= project.length && package.length >= SHORTEST_NAME &&
                 (str_ends(buf_str(&package), buf_str(&project)) || str_contains(buf_str(&project), buf_str(&package)));
    }
    buf_free(&project);
    buf_free(&package);
    return found;
}

void describe_from_manifest(Description *description, Str field, const StrSet *packages, Str repository) {
    if (!has_namesake(packages, repository))
        return;
    Buf plain = {0}, whole = {0};
    StrSet names = {0};
    add_name(&names, str_after_last(repository, '/'));
    add_plain_text(&whole, str_head(field, TOP_BYTES));
    add_without_brackets(&plain, buf_str(&whole));
    Str text = buf_str(&plain);
    const Str sentence = take_sentence(&text);
    if (!names_project(&names, sentence))
        offer(description, sentence, MERIT_MANIFEST, false);
    strset_free(&names);
    buf_free(&plain);
    buf_free(&whole);
}
