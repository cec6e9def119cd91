/* The sections of a profile page that list figures: Stack Overflow, skills and programming languages. */
#include "common/base/text.h"
#include "common/vocab/skills.h"
#include "extract/page/sections.h"
#include "extract/page/unglue.h"

enum { TOP_SCORE = 10, SHOWN_TEXT = 60 };

void reject_line(const Section *section, const PageLine *line, const char *expected) {
    reject((Place){section->file, section->has_line_numbers ? line->number : 0}, line->text,
           "'%.*s' is left out: it is not %s", STR_ARG(text_head(line->text, SHOWN_TEXT)), expected);
}

static bool take_figure(Person *person, Str *text) {
    const struct {
        const char *label;
        Count *count;
    } figures[] = {{"reputation", &person->reputation},
                   {"reached", &person->reached},
                   {"answer", &person->answers},
                   {"question", &person->questions}};
    int64_t amount = 0;
    if (!take_amount(text, &amount))
        return false;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const Str label = str_of(figures[i].label);
        if (str_equal_any_case(str_head(*text, label.length), label)) {
            *figures[i].count = count_of(amount);
            *text = str_from(*text, label.length);
            if (!str_skip(text, STR("s")))
                str_skip(text, STR("S"));
            *text = str_trim(*text);
            return true;
        }
    }
    return false;
}

void read_stack_overflow(const Section *section) {
    for (size_t i = 0; i < section->count; i++) {
        const PageLine *line = &section->lines[i];
        Str text = line->text, after_amount = text;
        int64_t amount = 0;
        if (take_amount(&after_amount, &amount) && !after_amount.length && i + 1 < section->count)
            text = person_join(section->person, text, " ", section->lines[++i].text);
        bool is_understood = true;
        while (is_understood && text.length)
            is_understood = take_figure(section->person, &text);
        if (!is_understood)
            reject_line(section, line, "a figure of Stack Overflow");
    }
}

static int64_t score_of(Str text) {
    int64_t score = 0;
    return str_to_int(text, &score) && score >= 1 && score <= TOP_SCORE ? score : 0;
}

/* No score is 0, so "p810" is "p8" scored 10, and "es69" is "es6" scored 9. */
void read_skills(const Section *section) {
    for (size_t i = 0; i < section->count; i++) {
        const Str text = section->lines[i].text;
        const size_t digits = str_ends(text, STR("10")) ? 2 : 1;
        if (i + 1 < section->count && score_of(section->lines[i + 1].text))
            person_add_skill(section->person, text, score_of(section->lines[++i].text));
        else if (text.length > digits && score_of(str_tail(text, digits)))
            person_add_skill(section->person, str_head(text, text.length - digits), score_of(str_tail(text, digits)));
        else
            reject_line(section, &section->lines[i], "a skill with a score from 1 to 10");
    }
}

/* The list is a chart on most pages, and then has no text. */
void read_programming_languages(const Section *section) {
    StrList names = {0};
    for (size_t i = 0; i < section->count; i++) {
        for (Str rest = section->lines[i].text, name; str_split(&rest, ',', &name);)
            split_glued(&names, str_trim(name), NO_STR);
        bool is_understood = true;
        VECTOR_EACH(name, names)
            is_understood &= skill_named(*name) != NULL;
        VECTOR_EACH(name, names)
            if (is_understood)
                person_add_skill(section->person, *name, 0);
        if (!is_understood)
            reject_line(section, &section->lines[i], "a list of known programming languages");
        names.count = 0;
    }
    VECTOR_FREE(names);
}
