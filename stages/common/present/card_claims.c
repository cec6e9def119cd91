/* What sources claim, on a card, beside what was measured. */
#include "common/present/card_parts.h"
#include "common/present/wording.h"
#include "common/record/activity_kinds.h"

static const struct {
    const char *what;
    Noun noun;
} TOTALS[] = {{"years_coding", {"year of coding", "years of coding"}},
              {"years_employed", {"year of employment", "years of employment"}},
              {"skills", {"skill", "skills"}},
              {"languages", {"programming language", "programming languages"}},
              {"contributions", {"repository", "repositories"}}};

static const char LOWER_BOUND_NOTE[] = "What is seen here is a lower bound: only some of their work was read.";

static Noun noun_of(Str what) {
    for (size_t i = 0; i < COUNT_OF(TOTALS); i++)
        if (str_is(what, TOTALS[i].what))
            return TOTALS[i].noun;
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++)
        if (str_is(what, ACTIVITY_KINDS[kind].count_key))
            return activity_short_noun(kind);
    return (Noun){"other", "others"};
}

/* ", 87 PRs (32 seen here)" */
static void add_figure(Buf *out, const Json *figure) {
    const int64_t claimed = json_get_int(figure, "claimed"), measured = json_get_int(figure, "measured");
    const Noun noun = noun_of(json_get_str(figure, "what"));
    buf_add(out, out->length ? STR(", ") : NO_STR);
    buf_add_grouped(out, claimed);
    buf_format(out, " %s", claimed == 1 ? noun.one : noun.many);
    if (!json_get(figure, "measured"))
        return;
    buf_add(out, measured ? STR(" (") : STR(" (none"));
    if (measured)
        buf_add_grouped(out, measured);
    buf_add(out, STR(" seen here)"));
}

static void start_claim(Card *card, size_t indent, Str source, const char *verb) {
    screen_line(card->screen, indent, indent + 2);
    screen_format(card->screen, STYLE_CAUTION, "The %.*s %s: ", STR_ARG(str_or(source, STR("source"))), verb);
}

static void show_phrase(Card *card) {
    screen_add(card->screen, STYLE_PLAIN, buf_str(&card->phrase));
    buf_clear(&card->phrase);
}

void card_show_claimed_totals(Card *card) {
    const Json *totals = json_get(card->profile, "claimed_totals");
    bool has_measure = false;
    JSON_EACH(total, totals) {
        const Str source = json_get_str(total, "source");
        add_figure(&card->phrase, total);
        has_measure |= json_get(total, "measured") != NULL;
        if (str_equal(source, json_get_str(json_next(totals, total), "source")))
            continue;
        start_claim(card, 2, source, "counts");
        show_phrase(card);
    }
    screen_line(card->screen, 4, 4);
    if (has_measure)
        screen_add(card->screen, STYLE_FAINT, str_of(LOWER_BOUND_NOTE));
}

bool is_claimed_field(const Json *contribution, const char *key) {
    JSON_EACH(field, json_get(contribution, "claimed_fields"))
        if (str_is(json_str(field), key))
            return true;
    return false;
}

/* The claim beside a measured field, or the field itself if a claim filled it. */
static const Json *claimed_value(const Json *contribution, const char *claim_key, const char *key) {
    const Json *beside = json_get(contribution, claim_key);
    return beside || !is_claimed_field(contribution, key) ? beside : json_get(contribution, key);
}

void buf_add_counts_by_basis(Buf *out, const Json *contribution, bool is_claimed) {
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++) {
        const int64_t count = json_get_int(contribution, ACTIVITY_KINDS[kind].count_key);
        if (!count || is_claimed_field(contribution, ACTIVITY_KINDS[kind].count_key) != is_claimed)
            continue;
        buf_add(out, out->length ? STR(", ") : NO_STR);
        buf_add_grouped(out, count);
        buf_format(out, " %s", count == 1 ? activity_short_noun(kind).one : activity_short_noun(kind).many);
    }
}

/* A profile of release 0.1 has only the claims that filled a field. */
static void add_claimed_work(Buf *out, const Json *contribution) {
    JSON_EACH(count, json_get(contribution, "claimed_counts"))
        add_figure(out, count);
    if (!out->length)
        buf_add_counts_by_basis(out, contribution, true);
    Buf part = {0};
    buf_add_span_of(&part, json_get_str(contribution, "claimed_first"), json_get_str(contribution, "claimed_last"));
    buf_add_item(out, DOT, buf_str(&part));
    buf_clear(&part);
    buf_add_items(&part, ", ", claimed_value(contribution, "claimed_roles", "roles"), NULL);
    buf_add_item(out, DOT, buf_str(&part));
    buf_free(&part);
}

static void show_claim(Card *card, const Json *contribution, const char *verb) {
    if (!card->phrase.length)
        return;
    start_claim(card, 4, json_get_str(contribution, "claimed_by"), verb);
    show_phrase(card);
}

void card_show_contribution_claims(Card *card, const Json *contribution) {
    add_claimed_work(&card->phrase, contribution);
    show_claim(card, contribution, "gives");
    buf_add(&card->phrase, json_get_str(contribution, "claimed_summary"));
    show_claim(card, contribution, "says");
    buf_add(&card->phrase, json_str(claimed_value(contribution, "claimed_description", "description")));
    show_claim(card, contribution, "describes the project");
    buf_add_items(&card->phrase, ", ", claimed_value(contribution, "claimed_topics", "topics"), NULL);
    show_claim(card, contribution, "tags it");
}
