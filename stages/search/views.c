#include "search/view.h"

#include "common/base/json_writer.h"
#include "common/present/card.h"
#include "common/present/csv_writer.h"
#include "common/present/flat_csv.h"
#include "common/present/wording.h"
#include "common/record/report.h"

enum { GUTTER = 2, DATE_WIDTH = 7, NAME_SHARE = 26, MATCH_SHARE = 38, WHERE_SHARE = 36 };

static const char *const STANDING_NAMES[] = {"has", "claims", "lacks"};

Standing standing_in(const Page *page, const Node *term) {
    const Finding *finding = &page->matcher->findings[term->index];
    return !finding->source                            ? STANDING_LACKS
           : posting_measure(finding->posting).claimed ? STANDING_CLAIMS
                                                       : STANDING_HAS;
}

static void add_measure(Page *page, const Node *term) {
    const Json *source = page->matcher->findings[term->index].source;
    Buf *out = &page->text;
    if (!json_get_str(source, "name").length && term->facet == FACET_EVERYONE)
        return;
    buf_add_item(out, ", ", str_or(json_get_str(source, term->facet == FACET_REPO ? "repo" : "name"), term->label));
    if (term->facet == FACET_REPO || term->facet == FACET_LANGUAGE)
        buf_format(out, " (%lld)", (long long)json_get_int(source, "commits"));
    else if (skill_is_claimed(source))
        buf_add(out, page->matcher->query->is_job ? NO_STR : STR(" (claimed)"));
    else
        buf_format(out, " %lld", (long long)json_get_int(source, "score"));
    buf_add_skill_caveats(out, source);
}

/* Two terms may find the same skill, which is then shown once. */
static bool repeats_earlier(const Page *page, const Node *term) {
    for (uint32_t i = 0; i < term->index; i++)
        if (page->matcher->query->terms.items[i]->ranks &&
            page->matcher->findings[i].source == page->matcher->findings[term->index].source)
            return true;
    return false;
}

void page_add_standing(Page *page, Standing standing) {
    VECTOR_EACH(term, page->matcher->query->terms) {
        if (!(*term)->ranks || standing_in(page, *term) != standing)
            continue;
        if (standing == STANDING_LACKS)
            buf_add_item(&page->text, ", ", (*term)->label);
        else if (!repeats_earlier(page, *term))
            add_measure(page, *term);
    }
}

void page_show_text(Page *page, Style style) {
    screen_add(&page->screen, style, buf_str(&page->text));
    buf_clear(&page->text);
}

void page_show_job(Page *page) {
    if (!page->matcher->query->is_job)
        return;
    VECTOR_EACH(term, page->matcher->query->terms)
        if ((*term)->ranks)
            buf_add_item(&page->text, ", ", (*term)->label);
    screen_line(&page->screen, 0, 2);
    screen_add(&page->screen, STYLE_STRONG, STR("The job asks for: "));
    page_show_text(page, STYLE_PLAIN);
    screen_blank_line(&page->screen);
}

void page_show_totals(Page *page) {
    screen_blank_line(&page->screen);
    if ((int64_t)page->shown < page->matched)
        buf_format(&page->text, "The first %zu of ", page->shown);
    buf_add_grouped(&page->text, page->matched);
    buf_format(&page->text, " %s.", page->matched == 1 ? "match" : "matches");
    page_show_text(page, STYLE_FAINT);
    screen_line(&page->screen, 0, 0);
    screen_add(&page->screen, STYLE_FAINT, str_of(LOW_SCORE_NOTE));
}

/* A row of lines that hangs under the person's name. */
static void show_standing(Page *page, Standing standing, size_t indent, Style style) {
    page_add_standing(page, standing);
    if (!page->text.length)
        return;
    screen_line(&page->screen, indent, indent + strlen("claims "));
    screen_cell(&page->screen, STYLE_FAINT, str_of(STANDING_NAMES[standing]), strlen("claims "));
    page_show_text(page, style);
}

static void show_job_fit(Page *page, size_t indent) {
    if (!page->matcher->query->is_job)
        return;
    show_standing(page, STANDING_HAS, indent, STYLE_GOOD);
    show_standing(page, STANDING_CLAIMS, indent, STYLE_PLAIN);
    show_standing(page, STANDING_LACKS, indent, STYLE_CAUTION);
}

static size_t place_width(const Page *page) {
    size_t width = 1;
    for (size_t rest = page->shown; rest >= 10; rest /= 10)
        width++;
    return width;
}

static void show_cell(Page *page, Style style, Str text, size_t share) {
    const size_t flexible = page->screen.width - place_width(page) - DATE_WIDTH - 4 * (size_t)GUTTER;
    screen_cell(&page->screen, style, NO_STR, GUTTER);
    screen_cell(&page->screen, style, text, share ? flexible * share / 100 : DATE_WIDTH);
    buf_clear(&page->text);
}

static void start_table(Page *page) {
    const Query *query = page->matcher->query;
    page_show_job(page);
    screen_cell(&page->screen, STYLE_HEADING, STR("#"), place_width(page));
    show_cell(page, STYLE_HEADING, STR("Name"), NAME_SHARE);
    show_cell(page, STYLE_HEADING,
              str_of(query->is_job                         ? "Fit"
                     : query->ranking == RANK_BY_COMMITS   ? "Commits"
                     : query->ranking == RANK_BY_STRONGEST ? "Strongest skill"
                                                           : "Scores"),
              MATCH_SHARE);
    show_cell(page, STYLE_HEADING, STR("Company and place"), WHERE_SHARE);
    show_cell(page, STYLE_HEADING, STR("Active"), 0);
}

static void add_fit(Page *page) {
    int wanted = 0, had = 0, points = 0;
    VECTOR_EACH(term, page->matcher->query->terms) {
        const bool has = (*term)->ranks && standing_in(page, *term) == STANDING_HAS;
        wanted += (*term)->ranks;
        had += has;
        points += has ? posting_measure(page->matcher->findings[(*term)->index].posting).score : 0;
    }
    buf_format(&page->text, "%d of %d skills, score %d", had, wanted, points);
}

static void show_row(Page *page, const Json *profile) {
    buf_format(&page->text, "%*zu", (int)place_width(page), page->place);
    screen_cell(&page->screen, STYLE_FAINT, buf_str(&page->text), place_width(page));
    show_cell(page, STYLE_STRONG, profile_name(profile), NAME_SHARE);
    if (page->matcher->query->is_job) {
        add_fit(page);
    } else {
        page_add_standing(page, STANDING_HAS);
        page_add_standing(page, STANDING_CLAIMS);
    }
    show_cell(page, STYLE_GOOD, buf_str(&page->text), MATCH_SHARE);
    buf_add(&page->text, json_get_str(profile, "company"));
    buf_add_item(&page->text, ", ",
                 str_or(json_str(json_path(profile, "location.city")), json_str(json_path(profile, "location.text"))));
    show_cell(page, STYLE_PLAIN, buf_str(&page->text), WHERE_SHARE);
    show_cell(page, STYLE_FAINT, str_head(json_get_str(profile, "last_active"), DATE_WIDTH), 0);
    show_job_fit(page, place_width(page) + GUTTER);
}

static void show_card(Page *page, const Json *profile) {
    screen_add_card(&page->screen, profile);
    show_job_fit(page, 0);
}

static void write_line(Page *page) {
    output_line(standard_output(), buf_str(&page->text));
    buf_clear(&page->text);
}

static void write_standing(Page *page, Standing standing) {
    json_open_array(&page->text, STANDING_NAMES[standing]);
    VECTOR_EACH(term, page->matcher->query->terms)
        if ((*term)->ranks && standing_in(page, *term) == standing)
            json_write_str(&page->text, NULL, str_after_last((*term)->term, ':'));
    json_close_array(&page->text);
}

static void show_json(Page *page, const Json *profile) {
    if (!page->matcher->query->is_job) {
        output_line(standard_output(), json_source(profile));
        return;
    }
    json_open_object(&page->text, NULL);
    json_copy_members(&page->text, profile, KEYS("job"));
    json_open_object(&page->text, "job");
    for (Standing standing = STANDING_HAS; standing <= STANDING_LACKS; standing++)
        write_standing(page, standing);
    buf_add(&page->text, STR("}}"));
    write_line(page);
}

static void start_csv(Page *page) {
    flat_csv_add_header(&page->text);
    for (Standing standing = STANDING_HAS; page->matcher->query->is_job && standing <= STANDING_LACKS; standing++)
        buf_format(&page->text, ",%s", STANDING_NAMES[standing]);
    write_line(page);
}

static void show_csv(Page *page, const Json *profile) {
    Buf row = {0};
    flat_csv_add_row(&row, profile);
    for (Standing standing = STANDING_HAS; page->matcher->query->is_job && standing <= STANDING_LACKS; standing++) {
        page_add_standing(page, standing);
        buf_add_byte(&row, ',');
        csv_add_text(&row, buf_str(&page->text));
        buf_clear(&page->text);
    }
    output_line(standard_output(), buf_str(&row));
    buf_free(&row);
}

static const View VIEWS[] = {
    {"table", start_table, show_row, page_show_totals},
    {"card", page_show_job, show_card},
    {"ndjson", NULL, show_json},
    {"csv", start_csv, show_csv},
};

const View *view_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++)
        if (!strcmp(VIEWS[i].name, name))
            return &VIEWS[i];
    return NULL;
}
