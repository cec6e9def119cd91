#include "common/present/card.h"

#include "common/base/json_writer.h"
#include "common/present/wording.h"

enum {
    SKILLS_SHOWN = 15,
    SKILLS_WITH_EVIDENCE = 5,
    MORE_SKILLS_NAMED = 30,
    LANGUAGES_SHOWN = 10,
    CONTRIBUTIONS_SHOWN = 10,
    TOP_SCORE = 10,
    WIDEST_SKILL_NAME = 28
};

const char LOW_SCORE_NOTE[] =
    "Scores measure public evidence. A low score means little public evidence, not little skill.";
const char UNCORROBORATED_NOTE[] =
    "Uncorroborated: nobody else was seen to merge, review, build on or use most of this work. It scores 7 at most.";
static const char DOT[] = " · ";

typedef struct {
    Screen *screen;
    const Json *profile;
    Buf phrase;
} Card;

/* Shows the phrase that was put together, and empties it. */
static void show(Card *card, Style style) {
    screen_item(card->screen, DOT, style, buf_str(&card->phrase));
    buf_clear(&card->phrase);
}

static void show_field(Card *card, Style style, const Json *object, const char *key) {
    screen_item(card->screen, DOT, style, json_get_str(object, key));
}

static void show_list(Card *card, Style style, const Json *array) {
    buf_add_items(&card->phrase, ", ", array, NULL);
    show(card, style);
}

static void start_section(Card *card, const char *title, size_t count) {
    screen_blank_line(card->screen);
    screen_add(card->screen, STYLE_HEADING, str_of(title));
    if (count)
        screen_format(card->screen, STYLE_FAINT, " (%zu)", count);
    screen_line(card->screen, 2, 2);
}

/* The list of that name, after starting its section; NULL if it is empty. */
static const Json *start_list(Card *card, const char *key, const char *title, bool counted) {
    const Json *list = json_get(card->profile, key);
    if (!json_first(list))
        return NULL;
    start_section(card, title, counted ? json_count(list) : 0);
    return list;
}

static void show_accounts(Card *card) {
    const Json *aliases = json_get(card->profile, "aliases");
    StrList addresses = {0};
    JSON_EACH(alias, aliases)
        VECTOR_PUSH(addresses, json_get_str(alias, "email"));
    str_list_sort_unique(&addresses);
    screen_line(card->screen, 0, 0);
    if (profile_login(card->profile).length)
        screen_format(card->screen, STYLE_FAINT, "GitHub: %.*s", STR_ARG(profile_login(card->profile)));
    VECTOR_EACH(address, addresses)
        screen_item(card->screen, DOT, STYLE_FAINT, *address);
    JSON_EACH(link, json_get(card->profile, "links"))
        screen_item(card->screen, DOT, STYLE_FAINT, json_str(link));
    VECTOR_FREE(addresses);
}

static void show_badge(Card *card, const Json *badge) {
    buf_add(&card->phrase, json_get_str(badge, "id"));
    for (size_t i = 0; i < card->phrase.length; i++) {
        char *letter = &card->phrase.data[i];
        if (*letter == '-')
            *letter = ' ';
        else if (is_lower(*letter) && (!i || letter[-1] == ' '))
            *letter = (char)(*letter - 'a' + 'A');
    }
    screen_line(card->screen, 0, 2);
    screen_format(card->screen, STYLE_CAUTION, "★ %.*s: ", STR_ARG(buf_str(&card->phrase)));
    screen_add(card->screen, STYLE_PLAIN, json_get_str(badge, "reason"));
    buf_clear(&card->phrase);
}

static void show_heading(Card *card) {
    Screen *screen = card->screen;
    for (size_t i = 0; i < screen->width; i++)
        buf_add(&card->phrase, STR("─"));
    screen_line(screen, 0, 0);
    show(card, STYLE_FAINT);
    screen_line(screen, 0, 0);
    screen_add(screen, STYLE_STRONG, profile_name(card->profile));
    if (json_get_flag(card->profile, "bot"))
        screen_add(screen, STYLE_CAUTION, STR(" (bot)"));
    screen_line(screen, 0, 0);
    show_field(card, STYLE_PLAIN, card->profile, "headline");
    screen_line(screen, 0, 0);
    buf_add_place(&card->phrase, card->profile);
    show(card, STYLE_PLAIN);
    show_accounts(card);
    JSON_EACH(badge, json_get(card->profile, "badges"))
        show_badge(card, badge);
}

static void show_prose(Card *card, const char *key, const char *title) {
    if (!json_get_str(card->profile, key).length)
        return;
    start_section(card, title, 0);
    show_field(card, STYLE_PLAIN, card->profile, key);
}

static void show_years(Card *card, const char *key, const char *of_what) {
    const int64_t years = json_get_int(card->profile, key);
    if (!json_get(card->profile, key))
        return;
    buf_add_counted(&card->phrase, years, "year");
    buf_format(&card->phrase, "%s of %s", years ? "" : "Under a year", of_what);
    show(card, STYLE_PLAIN);
}

static void show_period(Card *card, const Json *entry, Str open_end) {
    buf_add(&card->phrase, json_get_str(entry, "start"));
    buf_add_item(&card->phrase, " – ", str_or(json_get_str(entry, "end"), card->phrase.length ? open_end : NO_STR));
    show(card, STYLE_FAINT);
}

static void show_experience(Card *card) {
    const Json *profile = card->profile;
    if (!json_get(profile, "years_coding") && !json_get(profile, "years_employed") && !json_get(profile, "positions") &&
        !json_get(profile, "last_active") && !json_get(profile, "roles"))
        return;
    start_section(card, "Experience", 0);
    show_years(card, "years_coding", "coding");
    show_years(card, "years_employed", "employment");
    buf_add_counted(&card->phrase, json_get_int(profile, "commits"), "commit");
    show(card, STYLE_PLAIN);
    if (json_get(profile, "last_active"))
        buf_format(&card->phrase, "last active %.*s", STR_ARG(json_get_str(profile, "last_active")));
    show(card, STYLE_PLAIN);
    screen_line(card->screen, 2, 4);
    show_list(card, STYLE_PLAIN, json_get(profile, "roles"));
    JSON_EACH(position, json_get(profile, "positions")) {
        screen_line(card->screen, 2, 4);
        buf_add(&card->phrase, json_get_str(position, "title"));
        buf_add_item(&card->phrase, " at ", json_get_str(position, "company"));
        show(card, STYLE_PLAIN);
        show_period(card, position, STR("present"));
    }
}

static void show_education(Card *card) {
    JSON_EACH(entry, start_list(card, "education", "Education", false)) {
        screen_line(card->screen, 2, 4);
        buf_add_degree(&card->phrase, entry);
        show(card, STYLE_PLAIN);
        if (json_get(entry, "gpa"))
            buf_format(&card->phrase, "GPA %g", json_get_real(entry, "gpa"));
        show(card, STYLE_FAINT);
        show_period(card, entry, NO_STR);
    }
}

static void show_stack_overflow(Card *card) {
    static const struct {
        const char *key, *one, *many;
    } FIGURES[] = {{"reputation", "reputation", "reputation"},
                   {"reached", "reached", "reached"},
                   {"answers", "answer", "answers"},
                   {"questions", "question", "questions"}};
    const Json *figures = json_get(card->profile, "stackoverflow");
    if (json_first_member(figures))
        start_section(card, "Stack Overflow", 0);
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++) {
        const Json *figure = json_get(figures, FIGURES[i].key);
        if (!figure)
            continue;
        buf_add_grouped(&card->phrase, json_int(figure));
        buf_format(&card->phrase, " %s", json_int(figure) == 1 ? FIGURES[i].one : FIGURES[i].many);
        show(card, STYLE_PLAIN);
    }
}

/* A claim gets no bar: its figure is someone else's, on another scale. */
static void show_score(Card *card, const Json *skill) {
    const int64_t score = skill_is_claimed(skill) ? 0 : json_get_int(skill, "score");
    for (int64_t step = 1; step <= TOP_SCORE; step++)
        screen_cell(card->screen, step <= score ? STYLE_GOOD : STYLE_FAINT, step <= score ? STR("█") : STR("░"), 1);
    if (score)
        buf_format(&card->phrase, "%3lld", (long long)score);
    screen_cell(card->screen, STYLE_STRONG, buf_str(&card->phrase), 5);
    buf_clear(&card->phrase);
}

static void show_claim(Card *card, const Json *skill) {
    buf_add_items(&card->phrase, ", ", json_get(skill, "claimed_by"), NULL);
    screen_format(card->screen, STYLE_CAUTION, "claimed%s%.*s", card->phrase.length ? " by " : "",
                  STR_ARG(buf_str(&card->phrase)));
    buf_clear(&card->phrase);
    if (json_get(skill, "score"))
        screen_format(card->screen, STYLE_FAINT, " as %lld", (long long)json_get_int(skill, "score"));
}

static void show_best_evidence(Card *card, const Json *evidence) {
    screen_line(card->screen, 4, 4);
    buf_add_evidence_reference(&card->phrase, evidence);
    buf_add_item(&card->phrase, " ", str_or(json_get_str(evidence, "subject"), json_get_str(evidence, "why")));
    screen_cell(card->screen, STYLE_FAINT, buf_str(&card->phrase), card->screen->width - 4);
    buf_clear(&card->phrase);
}

static void show_skill(Card *card, const Json *skill, size_t name_width) {
    screen_line(card->screen, 2, name_width + TOP_SCORE + 8);
    screen_cell(card->screen, STYLE_PLAIN, json_get_str(skill, "name"), name_width);
    screen_cell(card->screen, STYLE_PLAIN, NO_STR, 1);
    show_score(card, skill);
    if (skill_is_claimed(skill))
        show_claim(card, skill);
    if (json_get_flag(skill, "thin"))
        screen_item(card->screen, DOT, STYLE_CAUTION, STR("thin"));
    if (is_uncorroborated(skill))
        screen_item(card->screen, DOT, STYLE_CAUTION, STR("uncorroborated"));
    buf_add_activity_counts(&card->phrase, skill);
    show(card, STYLE_PLAIN);
    buf_add_active_span(&card->phrase, skill);
    show(card, STYLE_FAINT);
}

static void name_more_skills(Card *card, const Json *skills) {
    const size_t count = json_count(skills);
    size_t place = 0;
    screen_line(card->screen, 2, 4);
    if (count > SKILLS_SHOWN)
        screen_add(card->screen, STYLE_FAINT, STR("Also: "));
    JSON_EACH(skill, skills) {
        if (++place <= SKILLS_SHOWN || place > SKILLS_SHOWN + MORE_SKILLS_NAMED)
            continue;
        buf_add_item(&card->phrase, ", ", json_get_str(skill, "name"));
        if (skill_is_claimed(skill))
            buf_add(&card->phrase, STR(" (claimed)"));
        else
            buf_format(&card->phrase, " %lld", (long long)json_get_int(skill, "score"));
        buf_add_skill_caveats(&card->phrase, skill);
    }
    if (count > SKILLS_SHOWN + MORE_SKILLS_NAMED)
        buf_format(&card->phrase, " and %zu more", count - SKILLS_SHOWN - MORE_SKILLS_NAMED);
    show(card, STYLE_FAINT);
}

static void show_skills(Card *card) {
    const Json *skills = start_list(card, "skills", "Skills", true);
    size_t name_width = 0, place = 0;
    JSON_EACH(skill, skills) {
        const size_t width = ++place <= SKILLS_SHOWN ? screen_measure(card->screen, json_get_str(skill, "name")) : 0;
        name_width = MAX(name_width, width);
    }
    name_width = MIN(name_width, MIN((size_t)WIDEST_SKILL_NAME, card->screen->width / 3));
    place = 0;
    JSON_EACH(skill, skills) {
        if (++place > SKILLS_SHOWN)
            break;
        show_skill(card, skill, name_width);
        if (place <= SKILLS_WITH_EVIDENCE)
            show_best_evidence(card, json_first(json_get(skill, "evidence")));
    }
    name_more_skills(card, skills);
}

static void show_languages(Card *card) {
    const Json *languages = start_list(card, "languages", "Programming languages", true);
    size_t place = 0;
    JSON_EACH(language, languages) {
        if (++place > LANGUAGES_SHOWN)
            break;
        screen_item(card->screen, ", ", STYLE_PLAIN, json_get_str(language, "name"));
        buf_add_counted(&card->phrase, json_get_int(language, "commits"), "commit");
        if (card->phrase.length)
            screen_format(card->screen, STYLE_FAINT, " (%s)", buf_c_string(&card->phrase));
        buf_clear(&card->phrase);
    }
    if (place > LANGUAGES_SHOWN)
        screen_format(card->screen, STYLE_FAINT, " and %zu more", json_count(languages) - LANGUAGES_SHOWN);
}

static void show_contribution_claims(Card *card, const Json *contribution) {
    const Str source = str_or(json_get_str(contribution, "claimed_by"), STR("a source"));
    screen_line(card->screen, 4, 4);
    if (json_get(contribution, "claimed_summary")) {
        screen_format(card->screen, STYLE_CAUTION, "Claimed by %.*s: ", STR_ARG(source));
        show_field(card, STYLE_PLAIN, contribution, "claimed_summary");
    }
    screen_line(card->screen, 4, 4);
    if (json_first(json_get(contribution, "claimed_fields"))) {
        screen_format(card->screen, STYLE_CAUTION, "Claimed by %.*s, not measured: ", STR_ARG(source));
        show_list(card, STYLE_FAINT, json_get(contribution, "claimed_fields"));
    }
}

static void show_contribution(Card *card, const Json *contribution) {
    screen_line(card->screen, 2, 4);
    show_field(card, STYLE_STRONG, contribution, "repo");
    buf_add_active_span(&card->phrase, contribution);
    show(card, STYLE_PLAIN);
    buf_add_counted(&card->phrase, json_get_int(contribution, "stars"), "star");
    show(card, STYLE_FAINT);
    if (is_uncorroborated(contribution))
        screen_item(card->screen, DOT, STYLE_CAUTION, STR("uncorroborated"));
    if (json_get_flag(contribution, "partial"))
        screen_item(card->screen, DOT, STYLE_CAUTION, STR("only part of its history was seen"));
    screen_line(card->screen, 4, 4);
    show_field(card, STYLE_FAINT, contribution, "description");
    screen_line(card->screen, 4, 4);
    show_list(card, STYLE_PLAIN, json_get(contribution, "roles"));
    buf_add_activity_counts(&card->phrase, contribution);
    show(card, STYLE_PLAIN);
    screen_line(card->screen, 4, 4);
    /* The summary opens with the counts and the span, which stand above. */
    const Str summary = json_get_str(contribution, "summary");
    const size_t opening = summary.length && is_digit(summary.data[0]) ? str_before(summary, '.').length + 1 : 0;
    buf_add(&card->phrase, str_trim(str_from(summary, opening)));
    show(card, STYLE_PLAIN);
    screen_line(card->screen, 4, 4);
    show_list(card, STYLE_FAINT, json_get(contribution, "topics"));
    show_contribution_claims(card, contribution);
}

static void show_contributions(Card *card) {
    const Json *contributions = start_list(card, "contributions", "Contributions", true);
    size_t place = 0;
    JSON_EACH(contribution, contributions) {
        if (place++)
            screen_blank_line(card->screen);
        if (place > CONTRIBUTIONS_SHOWN) {
            screen_line(card->screen, 2, 2);
            screen_format(card->screen, STYLE_FAINT, "and %zu more", json_count(contributions) - CONTRIBUTIONS_SHOWN);
            break;
        }
        show_contribution(card, contribution);
    }
}

static bool has_uncorroborated_work(const Json *profile) {
    for (const char *const *list = KEYS("skills", "contributions"); *list; list++)
        JSON_EACH(work, json_get(profile, *list))
            if (is_uncorroborated(work))
                return true;
    return false;
}

static void show_sources(Card *card) {
    JSON_EACH(conflict, start_list(card, "conflicts", "Sources disagree", false)) {
        screen_line(card->screen, 2, 4);
        screen_format(card->screen, STYLE_PLAIN, "%.*s: kept \"%.*s\"; %.*s says \"%.*s\"",
                      STR_ARG(json_get_str(conflict, "field")), STR_ARG(json_get_str(conflict, "kept")),
                      STR_ARG(json_get_str(conflict, "source")), STR_ARG(json_get_str(conflict, "other")));
    }
    show_list(card, STYLE_PLAIN, start_list(card, "sources", "Sources", false));
    screen_blank_line(card->screen);
    screen_add(card->screen, STYLE_FAINT, str_of(LOW_SCORE_NOTE));
    screen_line(card->screen, 0, 0);
    if (has_uncorroborated_work(card->profile))
        screen_add(card->screen, STYLE_FAINT, str_of(UNCORROBORATED_NOTE));
    screen_line(card->screen, 0, 0);
    screen_format(card->screen, STYLE_FAINT, "Profile %.*s as of %.*s", STR_ARG(json_get_str(card->profile, "id")),
                  STR_ARG(json_get_str(card->profile, "as_of")));
}

void screen_add_card(Screen *screen, const Json *profile) {
    Card card = {screen, profile, {0}};
    show_heading(&card);
    show_prose(&card, "summary", "Summary");
    show_prose(&card, "bio", "Bio");
    show_experience(&card);
    show_education(&card);
    show_list(&card, STYLE_PLAIN, start_list(&card, "spoken_languages", "Spoken languages", false));
    show_stack_overflow(&card);
    show_skills(&card);
    show_languages(&card);
    show_contributions(&card);
    show_sources(&card);
    screen_blank_line(screen);
    buf_free(&card.phrase);
}
