/* The top of a profile page: who it is, and the summary. */
#include "common/base/text.h"
#include "extract/page/education.h"
#include "extract/page/sections.h"
#include "extract/words.h"

enum { HEADING_LINES = 3, LINES_SEARCHED = 12, LONGEST_BADGE = 30, LONGEST_EDUCATION = 4096, SHORTEST_PROSE = 60 };

static bool is_named_in(const Section *prose, Str name) {
    for (size_t i = 0; i < MIN(prose->count, (size_t)LINES_SEARCHED); i++) {
        const Str text = prose->lines[i].text;
        const size_t at = str_find(str_head(text, name.length + (size_t)2 * LONGEST_BADGE), name);
        if (at != NOT_FOUND && str_starts(str_from(text, at + name.length), STR(" is ")))
            return true;
    }
    return false;
}

static bool is_headline(Str text) {
    return str_contains(text, STR(" at ")) || str_contains(text, STR("@")) || has_word("job", text);
}

/* A copy may begin with the site's menu, so the name is looked for near the end. */
void read_heading(const Section *section, const Section *prose) {
    Person *person = section->person;
    const PageLine *lines = section->lines;
    size_t name = section->count - MIN(section->count, (size_t)HEADING_LINES);
    for (size_t i = section->count - MIN(section->count, (size_t)LINES_SEARCHED); i < section->count; i++)
        if (is_named_in(prose, lines[i].text))
            name = i;
    if (name == section->count)
        return;
    person->actor.name = lines[name].text;
    size_t end = section->count;
    if (end > name + 1 && !is_headline(lines[end - 1].text) && !str_ends(lines[end - 2].text, STR(" at")))
        person->location = lines[--end].text;
    for (size_t i = name + 1; i < end; i++)
        person->headline = person_join(person, person->headline, " ", lines[i].text);
}

/* A badge's picture is an emoji, which an older encoding saves as a question mark. */
static size_t picture_length(Str text) {
    Str rest = text;
    const int32_t character = text.length ? text_next(&rest) : 0;
    const bool is_picture = character == '?' || character == 0x200D || character == 0xFE0F || character == 0xFFFD ||
                            (character >= 0x2190 && character < 0x2C00) ||
                            (character >= 0x1F000 && character < 0x1FB00);
    return is_picture ? text.length - rest.length : 0;
}

/* A badge that no table lists ends with its line, at the next picture, or where the prose was glued on. */
static size_t unknown_badge_length(Str text, Str name) {
    size_t length = 0;
    for (; length < text.length && length <= LONGEST_BADGE; length++) {
        const Str rest = str_from(text, length);
        if (str_starts(rest, str_before(name, ' ')) ||
            (length && is_lower(text.data[length - 1]) && !is_lower(rest.data[0]) && is_alphanumeric(rest.data[0])) ||
            (((uint8_t)rest.data[0] & 0xC0) != 0x80 && picture_length(rest)))
            break;
    }
    return length <= LONGEST_BADGE && !is_digit(text.data[0]) ? length : 0;
}

/* Returns what follows the badges on the line. */
static Str take_badges(Person *person, Str text, bool *after_picture) {
    while ((text = str_trim(text)).length) {
        size_t length = picture_length(text);
        if (length) {
            *after_picture = true;
        } else {
            length = word_at_start("badge", text);
            if (!length && *after_picture)
                length = unknown_badge_length(text, person->actor.name);
            *after_picture = false;
            if (!length)
                break;
            person_add(person, &person->badges, str_head(text, length));
        }
        text = str_from(text, length);
    }
    return text;
}

static bool read_years(Person *person, Str text) {
    int64_t years = 0;
    if (!take_amount(&text, &years) || !(str_skip(&text, STR("years of ")) || str_skip(&text, STR("year of "))))
        return false;
    if (str_is(text, "coding experience"))
        person->years_coding = count_of(years);
    else if (str_starts(text, STR("employment")) && text.length < SHORTEST_PROSE)
        person->years_employed = count_of(years);
    else
        return false;
    return true;
}

static bool read_spoken_languages(Person *person, Str text) {
    size_t known = 0, count = 0;
    for (Str rest = text, name; str_split(&rest, ',', &name); count++)
        known += is_word("language", str_before(name, '('));
    if (known * 2 < count || str_contains(text, STR(" at ")) || has_word("school", text) || has_word("degree", text))
        return false;
    for (Str name; str_split(&text, ',', &name);)
        person_add(person, &person->spoken_languages, name);
    return true;
}

static bool ends_sentence(Str text) { return text.length && is_one_of(text.data[text.length - 1], ".!?"); }

/* Prose comes before the years. On a page without them, it is what reads as sentences. */
static size_t prose_end(const Section *section) {
    size_t end = 0;
    for (size_t i = 0; i < section->count; i++) {
        const Str text = section->lines[i].text;
        if (str_ends(text, STR(" of coding experience")) || str_contains(text, STR(" of employment as a ")))
            if (!ends_sentence(text))
                return i;
        if (ends_sentence(text) && str_contains(text, STR(" ")) && !has_word("degree", str_after_last(text, ' ')))
            end = i + 1;
    }
    return end;
}

void read_summary(const Section *section) {
    Person *person = section->person;
    const size_t end_of_prose = prose_end(section);
    Buf prose = {0};
    bool in_badges = true, after_picture = false;
    for (size_t i = 0; i < section->count; i++) {
        Str text = section->lines[i].text;
        if (in_badges)
            text = take_badges(person, text, &after_picture);
        in_badges &= !text.length;
        int64_t number = 0;
        if (str_to_int(text, &number) && i + 1 < section->count &&
            read_years(person, person_join(person, text, " ", section->lines[i + 1].text)))
            i++;
        else if (!text.length || read_years(person, text))
            continue;
        else if (i < end_of_prose)
            buf_format(&prose, "%.*s ", STR_ARG(text));
        else if (text.length > LONGEST_EDUCATION)
            reject_line(section, &section->lines[i], "a school or a list of languages");
        else if (!read_spoken_languages(person, text))
            read_education(person, text);
    }
    person->bio = person_keep(person, buf_str(&prose));
    buf_free(&prose);
}
