/* The contributions on a card. A summary tells what was built, the themes and the started parts; the lines below it
 * give the commits, counts and dates that back them. */
#include "common/present/card_parts.h"
#include "common/present/wording.h"

enum { CONTRIBUTIONS_SHOWN = 10, STARTED_SHOWN = 5, LABEL_INDENT = 4, ITEM_INDENT = 13 };

static void start_item(Card *card, Str label, bool is_first) {
    screen_line(card->screen, LABEL_INDENT, ITEM_INDENT + 2);
    screen_cell(card->screen, STYLE_FAINT, is_first ? label : NO_STR, ITEM_INDENT - LABEL_INDENT);
}

static void add_commit(Buf *out, const Json *cited) {
    buf_add(out, str_head(json_get_str(cited, "commit"), SHORT_HASH));
    buf_add_item(out, " ", json_get_str(cited, "date"));
    buf_add_item(out, " ", str_or(json_get_str(cited, "subject"), json_get_str(cited, "text")));
}

static void show_highlights(Card *card, const Json *highlights) {
    JSON_EACH(highlight, highlights) {
        start_item(card, STR("Built"), highlight == json_first(highlights));
        add_commit(&card->phrase, highlight);
        card_show_cut(card, STYLE_PLAIN, ITEM_INDENT);
    }
}

/* The best commit of a theme that is not among the highlights already, or NULL. */
static const Json *further_evidence(const Json *theme, const Json *highlights) {
    JSON_EACH(evidence, json_get(theme, "evidence")) {
        bool is_shown = false;
        JSON_EACH(highlight, highlights)
            is_shown |= str_equal(json_get_str(highlight, "commit"), json_get_str(evidence, "commit"));
        if (!is_shown)
            return evidence;
    }
    return NULL;
}

static void show_themes(Card *card, const Json *themes, const Json *highlights) {
    JSON_EACH(theme, themes) {
        start_item(card, STR("Themes"), theme == json_first(themes));
        card_show_field(card, STYLE_GOOD, theme, "text");
        buf_add_counted(&card->phrase, json_get_int(theme, "commits"), "commit");
        card_show(card, STYLE_PLAIN);
        buf_add_active_span(&card->phrase, theme);
        card_show(card, STYLE_FAINT);
        screen_line(card->screen, ITEM_INDENT + 2, ITEM_INDENT + 2);
        add_commit(&card->phrase, further_evidence(theme, highlights));
        card_show_cut(card, STYLE_FAINT, ITEM_INDENT + 2);
    }
}

static void show_started(Card *card, const Json *parts) {
    size_t place = 0;
    JSON_EACH(part, parts) {
        start_item(card, STR("Started"), !place);
        if (++place > STARTED_SHOWN) {
            screen_format(card->screen, STYLE_FAINT, "and %zu more", json_count(parts) - STARTED_SHOWN);
            break;
        }
        card_show_field(card, STYLE_PLAIN, part, "path");
        card_show_field(card, STYLE_FAINT, part, "date");
        buf_add_counted(&card->phrase, json_get_int(part, "files"), "file");
        if (card->phrase.length)
            buf_add(&card->phrase, STR(" now"));
        card_show(card, STYLE_FAINT);
    }
}

/* It does so in brackets after the project's name. */
static bool summary_describes_project(const Json *contribution) {
    const Str summary = json_get_str(contribution, "summary"), repo = json_get_str(contribution, "repo");
    const size_t place = repo.length ? str_find(summary, repo) : NOT_FOUND;
    return place != NOT_FOUND && str_starts(str_from(summary, place + repo.length), STR(" ("));
}

static void show_contribution(Card *card, const Json *contribution) {
    screen_line(card->screen, 2, 4);
    card_show_field(card, STYLE_STRONG, contribution, "repo");
    buf_add_active_span(&card->phrase, contribution);
    card_show(card, STYLE_PLAIN);
    buf_add_counted(&card->phrase, json_get_int(contribution, "stars"), "star");
    card_show(card, STYLE_FAINT);
    if (is_uncorroborated(contribution))
        screen_item(card->screen, DOT, STYLE_CAUTION, STR("uncorroborated"));
    if (json_get_flag(contribution, "partial"))
        screen_item(card->screen, DOT, STYLE_CAUTION, STR("only part of its history was seen"));
    screen_line(card->screen, 4, 4);
    if (!summary_describes_project(contribution) && !is_claimed_field(contribution, "description"))
        card_show_field(card, STYLE_FAINT, contribution, "description");
    card_show_standing(card, contribution);
    screen_line(card->screen, 4, 4);
    if (!is_claimed_field(contribution, "roles"))
        card_show_list(card, STYLE_PLAIN, json_get(contribution, "roles"));
    buf_add_counts_by_basis(&card->phrase, contribution, false);
    card_show(card, STYLE_PLAIN);
    screen_line(card->screen, 4, 4);
    /* An older release's summary opens with the counts and the span, which stand above. */
    const Str summary = json_get_str(contribution, "summary");
    const size_t opening = summary.length && is_digit(summary.data[0]) ? str_before(summary, '.').length + 1 : 0;
    buf_add(&card->phrase, str_trim(str_from(summary, opening)));
    card_show(card, STYLE_PLAIN);
    show_highlights(card, json_get(contribution, "highlights"));
    show_themes(card, json_get(contribution, "themes"), json_get(contribution, "highlights"));
    show_started(card, json_get(contribution, "started"));
    screen_line(card->screen, 4, 4);
    if (!is_claimed_field(contribution, "topics"))
        card_show_list(card, STYLE_FAINT, json_get(contribution, "topics"));
    card_show_contribution_claims(card, contribution);
}

void card_show_contributions(Card *card) {
    const Json *contributions = card_start_list(card, "contributions", "Contributions", true);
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
