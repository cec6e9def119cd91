/* One profile as a page of text. */
#ifndef SKILLMILL_CARD_H
#define SKILLMILL_CARD_H

#include "common/base/json.h"
#include "common/present/screen.h"

extern const char LOW_SCORE_NOTE[], UNCORROBORATED_NOTE[];

void screen_add_card(Screen *screen, const Json *profile);

#endif
