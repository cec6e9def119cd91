#include "dedupe/words/deeds.h"

#include "common/base/strset.h"
#include "common/base/table.h"
#include "common/vocab/english.h"
#include "common/vocab/job_roles.h"
#include "common/vocab/skills.h"
#include "common/vocab/subject_words.h"
#include "dedupe/words/change_words.h"

enum { LONGEST_OBJECT = 70, SHORT_OBJECT = 45, LONGEST_LABEL = 30, WORDS_THAT_NEED_AN_AREA = 6 };
static const double OF_LONG_OBJECT = 0.85, OF_BARE_NAME = 0.5, OF_SIDE_WORK = 0.3, OF_BROAD_OBJECT = 0.6;
static const double LEAST_MERIT_FOR_ONE_WORD = 0.5;

typedef struct {
    Str told;
    double merit;
} Deed;

static StrSet verbs;
static VECTOR(Deed) deeds;

static void read_deed(void *context, const TableRow *row) {
    (void)context;
    int64_t percent = 0;
    if (!str_to_int(row->cells[1], &percent) || percent < 0 || percent > 200)
        table_die(row, "the percent must be a whole number from 0 to 200");
    for (Str rest = row->cells[2], word; str_split(&rest, ',', &word);) {
        const uint32_t id = strset_add(&verbs, str_trim(word));
        VECTOR_COVER(deeds, id);
        deeds.items[id] = (Deed){row->cells[0], (double)percent / 100};
    }
}

static Str in_lower_case(Buf *scratch, Str text) {
    buf_clear(scratch);
    buf_add_lower(scratch, text);
    return buf_str(scratch);
}

static const Deed *deed_of_verb(Str verb, Buf *scratch) {
    if (!deeds.count)
        table_read("deeds", "told,percent,words", read_deed, NULL);
    const uint32_t id = strset_find(&verbs, in_lower_case(scratch, verb));
    return id == NO_ID ? NULL : &deeds.items[id];
}

typedef struct {
    Str area;        /* the last label that names a part of the project */
    bool is_feature; /* a label says so */
} Labels;

static void read_label(Labels *labels, Str label, Buf *scratch) {
    const Str outside = str_before(label, '(');
    const WorkKind *kind = work_kind_of_word(in_lower_case(scratch, outside));
    labels->is_feature |= kind && str_is(kind->id, "feature");
    if (outside.length < label.length)
        label = str_before(str_from(label, outside.length + 1), ')');
    else if (kind)
        return;
    size_t pieces;
    const Str last_part = str_after_last(str_after_last(label, '-'), '#');
    const bool is_ticket = last_part.length && is_digit(last_part.data[0]);
    if (!is_ticket && worth_of_compound(label, scratch, &pieces) >= WORD_BROAD)
        labels->area = label;
}

/* "[Codegen][GPU] ", "net/mlx5: " and "feat(auth): " */
static Labels take_labels(Str *subject, Buf *scratch) {
    Labels labels = {0};
    for (;;) {
        const bool in_brackets = str_starts(*subject, STR("["));
        const Str label = str_before(*subject, in_brackets ? ']' : ':'), rest = str_from(*subject, label.length + 1);
        const bool is_short = label.length <= LONGEST_LABEL && str_find_byte(label, ' ') == str_find_last(label, ' ');
        if (!rest.length || !is_short || (!in_brackets && !str_starts(rest, STR(" "))))
            return labels;
        read_label(&labels, str_from(label, in_brackets), scratch);
        *subject = str_trim(rest);
        if (str_skip(subject, STR(":")))
            *subject = str_trim(*subject);
    }
}

static bool is_readable(Str word) {
    for (size_t i = 0; i < word.length; i++)
        if (is_one_of(word.data[i], "@#[]{}\"|"))
            return false;
    return !str_contains(word, STR("://"));
}

typedef struct {
    Str text;
    WordWorth best;
    size_t words, names; /* all, and those that are long names from the code */
} Object;

/* In "a pass to tile and vectorize", the second verb is part of the object. */
static bool starts_other_deed(Str object, Str rest, Buf *scratch) {
    const Str verb = str_before(rest, ' ');
    if (facts_of_spelling(verb, scratch).worth == WORD_STOP && verb.length > strlen("the"))
        return true;
    return facts_of_spelling(verb, scratch).is_verb ||
           (!str_contains(object, STR(" to ")) && deed_of_verb(verb, scratch));
}

/* The words up to the end of the clause. A long one stops before its last stop word that leaves it short enough. */
static Object read_object(Str text, bool was_cut, Buf *scratch) {
    Object whole = {{text.data, 0}}, shortened = whole;
    bool ends_well = false;
    for (Str rest = text, word; str_split(&rest, ' ', &word);) {
        const WordFacts facts = facts_of_spelling(word, scratch);
        if (!word.length || is_one_of(word.data[0], "([#") || str_is(word, "-") || facts.ends_clause ||
            (str_is(word, "and") && starts_other_deed(whole.text, rest, scratch)))
            break;
        if (facts.worth == WORD_STOP && facts.is_preposition && ends_well)
            shortened = whole;
        const bool is_last = is_one_of(word.data[word.length - 1], ".;:!");
        while (word.length && is_one_of(word.data[word.length - 1], is_last ? ".;:!" : ""))
            word.length--;
        whole.text.length = (size_t)(word.data - text.data) + word.length;
        /* What follows a comma may be the rest of a list or another clause. */
        if (whole.text.length > LONGEST_OBJECT || !is_readable(word) || (was_cut && !rest.length) ||
            str_ends(word, STR(",")))
            return shortened;
        size_t pieces;
        const WordWorth worth = worth_of_compound(word, scratch, &pieces);
        whole.best = MAX(whole.best, worth);
        whole.names += pieces > 2;
        whole.words++;
        ends_well = worth > WORD_STOP || facts.is_verb;
        if (is_last)
            break;
    }
    return ends_well ? whole : shortened;
}

/* "add missing tests" and "add more docs" build nothing new. */
static bool is_side_work(Str object, Buf *scratch) {
    for (Str word; str_split(&object, ' ', &word);) {
        const WordFacts facts = facts_of_spelling(word, scratch);
        if (facts.is_preposition)
            return false;
        if (facts.is_side_work)
            return true;
    }
    return false;
}

/* A capital that only started the subject goes. */
static void add_object(Buf *out, Str text, Buf *scratch) {
    const Str first = str_before(text, ' '), second = str_from(text, first.length + 1);
    if (first.length > 1 && is_lower(first.data[1]) && second.length && is_lower(second.data[0]) &&
        is_plain_english(in_lower_case(scratch, first)) && !skill_named(first)) {
        buf_add_lower(out, first);
        text = str_from(text, first.length);
    }
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] != '`')
            buf_add_byte(out, text.data[i]);
}

static bool mentions_area(Str object, Str area, Buf *scratch) {
    const size_t length = in_lower_case(scratch, object).length;
    buf_add_lower(scratch, str_after_last(area, '/'));
    return str_contains(str_head(buf_str(scratch), length), str_from(buf_str(scratch), length));
}

/* "This patch implements" */
static void skip_introduction(Str *subject) {
    Str rest = *subject, first, noun;
    if (str_split(&rest, ' ', &first) && str_equal_any_case(first, STR("this")) && str_split(&rest, ' ', &noun))
        *subject = rest;
}

static double merit_of_object(Object object, Buf *scratch) {
    double merit = object.text.length > SHORT_OBJECT ? OF_LONG_OBJECT : 1;
    merit *= object.best == WORD_BROAD ? OF_BROAD_OBJECT : 1;
    merit *= object.names || object.words == 1 ? OF_BARE_NAME : 1;
    return is_side_work(object.text, scratch) ? merit * OF_SIDE_WORK : merit;
}

double retell_subject(Buf *told, Str subject, Buf *scratch) {
    buf_clear(told);
    const bool was_cut = subject.length >= LONGEST_QUOTED_SUBJECT - 4;
    const Labels labels = take_labels(&subject, scratch);
    skip_introduction(&subject);
    const Str verb = str_before(subject, ' ');
    const Deed *deed = deed_of_verb(verb, scratch);
    const WordFacts first = facts_of_spelling(verb, scratch);
    if (deed)
        subject = str_from(subject, verb.length + 1);
    else if (labels.is_feature && first.worth != WORD_STOP && !first.is_opening)
        deed = deed_of_verb(STR("add"), scratch);
    if (!deed)
        return 0;
    if (str_ends(deed->told, STR(" for")))
        str_skip(&subject, STR("for "));
    const Object object = read_object(subject, was_cut, scratch);
    const bool lacks_noun = facts_of_spelling(str_before(object.text, ' '), scratch).is_preposition;
    /* "fixed the parser" says nothing that its path does not. */
    const bool says_too_little = deed->merit < LEAST_MERIT_FOR_ONE_WORD && object.words < 2;
    if (object.best < WORD_BROAD || lacks_noun || says_too_little)
        return 0;
    buf_format(told, "%.*s ", STR_ARG(deed->told));
    add_object(told, object.text, scratch);
    if (object.words <= WORDS_THAT_NEED_AN_AREA && labels.area.length && is_readable(labels.area) &&
        !mentions_area(object.text, labels.area, scratch))
        buf_format(told, " (%.*s)", STR_ARG(labels.area));
    return deed->merit * merit_of_object(object, scratch);
}
