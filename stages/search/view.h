/* How results are shown. A view is one row of the table in views.c. */
#ifndef SKILLMILL_VIEW_H
#define SKILLMILL_VIEW_H

#include "common/present/screen.h"
#include "search/matcher.h"

/* The matcher's findings are those of the profile being shown. Whatever is left on the screen is written out. */
typedef struct {
    const Matcher *matcher;
    Screen screen;
    Buf text;
    size_t place, shown; /* this profile's, from 1; and how many are shown in all */
    int64_t matched;
} Page;

/* `start` and `finish` may be NULL, and are not called when nobody matches. */
typedef struct {
    const char *name;
    void (*start)(Page *page);
    void (*show)(Page *page, const Json *profile);
    void (*finish)(Page *page);
} View;

/* NULL if there is none. */
const View *view_named(const char *name);
extern const View EXPLANATION_VIEW, EXPLAINED_CARD_VIEW;

typedef enum { STANDING_HAS, STANDING_CLAIMS, STANDING_LACKS } Standing;

Standing standing_in(const Page *page, const Node *term);
/* Appends to the page's text, with commas, the ranking terms in which the profile stands so. */
void page_add_standing(Page *page, Standing standing);
/* Adds the text to the screen, and empties it. */
void page_show_text(Page *page, Style style);
void page_show_job(Page *page);
void page_show_totals(Page *page);

#endif
