/* The skills and the topics on a card. */
#include "common/present/card_parts.h"
#include "common/present/leading.h"
#include "common/present/wording.h"

enum {
    SKILLS_SHOWN = 15, /* of a profile without top skills */
    SKILLS_WITH_EVIDENCE = 5,
    MORE_SKILLS_NAMED = 30,
    TOPICS_SHOWN = 12,
    TOP_SCORE = 10,
    WIDEST_SKILL_NAME = 28
};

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
    const int64_t figure = json_get_int(skill, skill_is_claimed(skill) ? "score" : "claimed_score");
    if (figure)
        screen_format(card->screen, STYLE_FAINT, " as %lld", (long long)figure);
}

static void show_best_evidence(Card *card, const Json *evidence) {
    screen_line(card->screen, 4, 4);
    buf_add_evidence_reference(&card->phrase, evidence);
    buf_add_item(&card->phrase, " ", str_or(json_get_str(evidence, "subject"), json_get_str(evidence, "why")));
    card_show_cut(card, STYLE_FAINT, 4);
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
    card_show(card, STYLE_PLAIN);
    buf_add_active_span(&card->phrase, skill);
    card_show(card, STYLE_FAINT);
    if (!skill_is_claimed(skill) && json_get(skill, "claimed_by")) {
        screen_item(card->screen, DOT, STYLE_CAUTION, STR("also "));
        show_claim(card, skill);
    }
}

static void name_more_skills(Card *card, const JsonList *skills, size_t shown) {
    const size_t named = MIN(skills->count, shown + MORE_SKILLS_NAMED);
    screen_line(card->screen, 2, 4);
    if (named > shown)
        screen_add(card->screen, STYLE_FAINT, STR("Also: "));
    for (size_t i = shown; i < named; i++) {
        buf_add_item(&card->phrase, ", ", json_get_str(skills->items[i], "name"));
        buf_add_score(&card->phrase, skills->items[i]);
    }
    if (skills->count > named)
        buf_format(&card->phrase, " and %zu more", skills->count - named);
    card_show(card, STYLE_FAINT);
    /* Claims sort last, and a long list of observed skills must not hide them. */
    for (size_t i = named; i < skills->count; i++)
        if (json_get(skills->items[i], "claimed_by"))
            buf_add_item(&card->phrase, ", ", json_get_str(skills->items[i], "name"));
    screen_line(card->screen, 2, 4);
    if (card->phrase.length)
        screen_add(card->screen, STYLE_CAUTION, STR("Claimed, among those: "));
    card_show(card, STYLE_FAINT);
}

void card_show_skills(Card *card) {
    JsonList skills = {0};
    const size_t top_count = list_skills_top_first(&skills, card->profile);
    const size_t shown = MIN(skills.count, top_count ? top_count : SKILLS_SHOWN);
    size_t name_width = 0;
    card_start_list(card, "skills", "Skills", true);
    for (size_t i = 0; i < shown; i++) {
        const size_t width = screen_measure(card->screen, json_get_str(skills.items[i], "name"));
        name_width = MAX(name_width, width);
    }
    name_width = MIN(name_width, MIN((size_t)WIDEST_SKILL_NAME, card->screen->width / 3));
    for (size_t i = 0; i < shown; i++) {
        show_skill(card, skills.items[i], name_width);
        if (i < SKILLS_WITH_EVIDENCE)
            show_best_evidence(card, json_first(json_get(skills.items[i], "evidence")));
    }
    name_more_skills(card, &skills, shown);
    VECTOR_FREE(skills);
}

void card_show_topics(Card *card) {
    JsonList topics = {0};
    list_leading_topics(&topics, card->profile, TOPICS_SHOWN);
    if (topics.count)
        card_start_section(card, "Leading topics", 0);
    VECTOR_EACH(topic, topics) {
        buf_add_item(&card->phrase, ", ", json_get_str(*topic, "text"));
        buf_add_score(&card->phrase, *topic);
    }
    card_show(card, STYLE_PLAIN);
    VECTOR_FREE(topics);
}
