#include "common/present/card_parts.h"

#include "common/present/wording.h"

void card_show(Card *card, Style style) {
    screen_item(card->screen, DOT, style, buf_str(&card->phrase));
    buf_clear(&card->phrase);
}

void card_show_field(Card *card, Style style, const Json *object, const char *key) {
    screen_item(card->screen, DOT, style, json_get_str(object, key));
}

void card_show_list(Card *card, Style style, const Json *array) {
    buf_add_items(&card->phrase, ", ", array, NULL);
    card_show(card, style);
}

void card_show_cut(Card *card, Style style, size_t indent) {
    screen_cell(card->screen, style, buf_str(&card->phrase), card->screen->width - indent);
    buf_clear(&card->phrase);
}

void card_start_section(Card *card, const char *title, size_t count) {
    screen_blank_line(card->screen);
    screen_add(card->screen, STYLE_HEADING, str_of(title));
    if (count)
        screen_format(card->screen, STYLE_FAINT, " (%zu)", count);
    screen_line(card->screen, 2, 2);
}

const Json *card_start_list(Card *card, const char *key, const char *title, bool counted) {
    const Json *list = json_get(card->profile, key);
    if (!json_first(list))
        return NULL;
    card_start_section(card, title, counted ? json_count(list) : 0);
    return list;
}
