#include "score/claimed.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "score/years.h"

const Json *largest_claim(const Json *developer, const char *key) {
    const Json *largest = NULL;
    JSON_EACH(claim, json_get(developer, "claims"))
        if (json_get(claim, key) && (!largest || json_get_int(claim, key) > json_get_int(largest, key)))
            largest = claim;
    return largest;
}

static void open_figure(Buf *out, const char *what, const Json *claimed, int64_t measured) {
    json_open_object(out, NULL);
    json_write_str(out, "what", str_of(what));
    json_write_int(out, "claimed", bounded_amount(json_int(claimed)));
    if (measured != NOT_MEASURED)
        json_write_int(out, "measured", measured);
}

typedef struct {
    int64_t skills, languages, contributions;
} Measured;

static Measured count_measured(const Json *developer, const SkillSheet *sheet) {
    Measured measured = {0};
    StrSet languages = {0};
    VECTOR_EACH(skill, sheet->skills)
        measured.skills += skill->score > 0;
    JSON_EACH(repo, json_get(developer, "repos")) {
        measured.contributions += !json_get_flag(repo, "is_site");
        JSON_EACH(language, json_get(repo, "languages"))
            measured.languages += strset_add_new(&languages, json_get_str(language, "name"));
    }
    strset_free(&languages);
    return json_first(json_get(developer, "repos")) ? measured : (Measured){NOT_MEASURED, NOT_MEASURED, NOT_MEASURED};
}

void write_claimed_totals(Buf *out, const Json *developer, const SkillSheet *sheet, Day as_of) {
    if (!json_get(developer, "claims"))
        return;
    const Measured measured = count_measured(developer, sheet);
    const struct {
        const char *what, *claimed_as;
        int64_t measured;
    } totals[] = {{"years_coding", "years_coding", years_seen(developer, as_of)},
                  {"years_employed", "years_employed", years_in_positions(developer, as_of)},
                  {"skills", "skill_count", measured.skills},
                  {"languages", "language_count", measured.languages},
                  {"contributions", "contribution_count", measured.contributions}};
    const size_t mark = json_open_array(out, "claimed_totals");
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        const Json *claim = largest_claim(developer, totals[i].claimed_as);
        if (!claim)
            continue;
        open_figure(out, totals[i].what, json_get(claim, totals[i].claimed_as), totals[i].measured);
        json_write_str(out, "source", str_or(json_get_str(claim, "source"), STR("unknown")));
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

/* Where nothing was measured, the claim fills the field itself. */
static void write_if_other(Buf *out, const char *key, const Contribution *contribution, const char *field) {
    const Json *measured = json_get(contribution->repo, field), *claimed = json_get(contribution->claim, field);
    if (measured && !str_equal(json_source(measured), json_source(claimed)))
        json_put_value(out, key, claimed);
}

void write_contribution_claims(Buf *out, const Contribution *contribution, Day as_of) {
    const Json *claim = contribution->claim;
    if (!claim)
        return;
    const MonthRow measured = months_as_of(json_get(contribution->repo, "months"), as_of);
    const size_t mark = json_open_array(out, "claimed_counts");
    for (ActivityKind kind = 0; kind < ACTIVITY_KIND_COUNT; kind++) {
        const char *key = ACTIVITY_KINDS[kind].count_key;
        if (!json_get(claim, key))
            continue;
        open_figure(out, key, json_get(claim, key), contribution->repo ? measured.counts[kind] : NOT_MEASURED);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
    json_put_day(out, "claimed_first", day_of_partial_date(json_get_str(claim, "first")));
    json_put_day(out, "claimed_last", day_of_partial_date(json_get_str(claim, "last")));
    json_put_value(out, "claimed_roles", json_get(claim, "roles"));
    write_if_other(out, "claimed_topics", contribution, "topics");
    write_if_other(out, "claimed_description", contribution, "description");
}
