/* One profile as a page of text. */
#ifndef SKILLMILL_CARD_H
#define SKILLMILL_CARD_H

#include "common/base/json.h"
#include "common/present/screen.h"

extern const char LOW_SCORE_NOTE[], UNCORROBORATED_NOTE[];

/* A card comes in two parts, so that search can say below the name what it matched. */
void screen_add_card_heading(Screen *screen, const Json *profile);
void screen_add_card_body(Screen *screen, const Json *profile);

static inline void screen_add_card(Screen *screen, const Json *profile) {
    screen_add_card_heading(screen, profile);
    screen_add_card_body(screen, profile);
}

#endif
