/* What the files that write a card share. A Card borrows its screen and profile, and owns its phrase. */
#ifndef SKILLMILL_CARD_PARTS_H
#define SKILLMILL_CARD_PARTS_H

#include "common/base/json.h"
#include "common/present/screen.h"

#define DOT " · "

typedef struct {
    Screen *screen;
    const Json *profile;
    Buf phrase;
} Card;

/* Shows the phrase that was put together, and empties it. */
void card_show(Card *card, Style style);
void card_show_field(Card *card, Style style, const Json *object, const char *key);
void card_show_list(Card *card, Style style, const Json *array);
/* Shows the phrase from the column `indent`, which the line has reached, cut to fit, and empties it. */
void card_show_cut(Card *card, Style style, size_t indent);
void card_start_section(Card *card, const char *title, size_t count);
/* The profile's list of that name, after starting its section; NULL if it is empty. */
const Json *card_start_list(Card *card, const char *key, const char *title, bool counted);

/* Whether a claim filled the field, since nothing was measured. */
bool is_claimed_field(const Json *contribution, const char *key);
/* The counts that a claim filled, or the others. */
void buf_add_counts_by_basis(Buf *out, const Json *contribution, bool is_claimed);
void card_show_claimed_totals(Card *card);
void card_show_contribution_claims(Card *card, const Json *contribution);
void card_show_skills(Card *card);
void card_show_topics(Card *card);
void card_show_contributions(Card *card);
void card_show_standing(Card *card, const Json *contribution);
void card_show_colleagues(Card *card);
void card_show_inferred_login(Card *card);

#endif
