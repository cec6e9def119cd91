/* What a card says of someone among the others: their standing in a project, their colleagues and an inferred login. */
#include "common/base/date.h"
#include "common/present/card_parts.h"
#include "common/present/wording.h"

static void show_listing(Card *card, const Json *paths, const char *opening) {
    if (!json_first(paths))
        return;
    Buf list = {0};
    buf_add_items(&list, ", ", paths, NULL);
    buf_format(&card->phrase, "%s %.*s", opening, STR_ARG(buf_str(&list)));
    card_show(card, STYLE_PLAIN);
    buf_free(&list);
}

void card_show_standing(Card *card, const Json *contribution) {
    screen_line(card->screen, 4, 4);
    buf_add(&card->phrase, json_get_str(contribution, "standing"));
    if (card->phrase.length && is_lower(card->phrase.data[0]))
        card->phrase.data[0] = (char)(card->phrase.data[0] - 'a' + 'A');
    card_show(card, STYLE_GOOD);
    if (json_get_int(contribution, "repo_authors") > 1) {
        buf_format(&card->phrase, "no. %lld of ", (long long)json_get_int(contribution, "rank"));
        buf_add_grouped(&card->phrase, json_get_int(contribution, "repo_authors"));
        buf_add(&card->phrase, STR(" authors by commits"));
        card_show(card, STYLE_PLAIN);
    }
    show_listing(card, json_get(contribution, "listed_in"), "listed in");
    show_listing(card, json_get(contribution, "listed_as_former_in"), "listed as former in");
    screen_line(card->screen, 4, 4);
    card_show_field(card, STYLE_FAINT, contribution, "standing_reason");
}

void card_show_colleagues(Card *card) {
    JSON_EACH(colleague, card_start_list(card, "works_with", "Works most with (inferred)", false)) {
        screen_line(card->screen, 2, 4);
        screen_add(card->screen, STYLE_PLAIN, profile_name(colleague));
        card_show_field(card, STYLE_FAINT, colleague, "repo");
        const Day last = day_of_text(json_get_str(colleague, "last"));
        if (last) {
            buf_add(&card->phrase, STR("last in "));
            buf_add_month_name(&card->phrase, last);
        }
        card_show(card, STYLE_FAINT);
        screen_line(card->screen, 4, 4);
        card_show_field(card, STYLE_FAINT, colleague, "reason");
    }
}

void card_show_inferred_login(Card *card) {
    const Json *inferred = json_get(card->profile, "inferred_login");
    if (!inferred)
        return;
    screen_line(card->screen, 0, 2);
    screen_format(card->screen, STYLE_FAINT, "%.*s (login inferred: %.*s)",
                  STR_ARG(str_or(json_get_str(inferred, "url"), json_get_str(inferred, "login"))),
                  STR_ARG(json_get_str(inferred, "reason")));
}
