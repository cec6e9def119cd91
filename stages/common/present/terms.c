#include "common/present/terms.h"

#include "common/base/date.h"
#include "common/base/table.h"
#include "common/base/text.h"
#include "common/present/wording.h"

typedef enum { AS_IS, LOWER_CASE, SKILL_KEY, PHRASE, WORDS } Form;

static const struct {
    const char *name;
    Form form;
} FACETS[FACET_COUNT] = {
    [FACET_EVERYONE] = {"everyone", AS_IS},
    [FACET_ID_ORDER] = {"order", AS_IS},
    [FACET_SKILL] = {"skill", LOWER_CASE},
    [FACET_SPELLING] = {"spelling", SKILL_KEY},
    [FACET_LANGUAGE] = {"language", SKILL_KEY},
    [FACET_SPOKEN] = {"spoken", WORDS},
    [FACET_ROLE] = {"role", WORDS},
    [FACET_TITLE] = {"title", WORDS},
    [FACET_COMPANY] = {"company", WORDS},
    [FACET_WORKED] = {"worked", WORDS},
    [FACET_SCHOOL] = {"school", WORDS},
    [FACET_PLACE] = {"place", WORDS},
    [FACET_CITY] = {"city", WORDS},
    [FACET_COUNTRY] = {"country", PHRASE},
    [FACET_REPO] = {"repo", LOWER_CASE},
    [FACET_BADGE] = {"badge", SKILL_KEY},
    [FACET_NAME] = {"name", WORDS},
    [FACET_LOGIN] = {"login", LOWER_CASE},
    [FACET_ADDRESS] = {"address", LOWER_CASE},
    [FACET_ID] = {"id", AS_IS},
    [FACET_LAST_ACTIVE] = {"active", AS_IS},
    [FACET_IDLE_DAYS] = {"days", AS_IS},
    [FACET_IDLE_MONTHS] = {"months", AS_IS},
    [FACET_YEARS] = {"years", AS_IS},
    [FACET_COMMITS] = {"commits", AS_IS},
};

/* The text at `path`; or, in the list there, each item or its `member`. */
static const struct {
    Facet facet;
    const char *path, *member;
} TEXTS[] = {
    {FACET_LANGUAGE, "languages", "name"},
    {FACET_SPOKEN, "spoken_languages"},
    {FACET_ROLE, "roles"},
    {FACET_TITLE, "title"},
    {FACET_COMPANY, "company"},
    {FACET_WORKED, "company"},
    {FACET_WORKED, "positions", "company"},
    {FACET_SCHOOL, "education", "school"},
    {FACET_PLACE, "location.text"},
    {FACET_PLACE, "location.city"},
    {FACET_PLACE, "location.region"},
    {FACET_PLACE, "location.country"},
    {FACET_PLACE, "location.country_code"},
    {FACET_CITY, "location.city"},
    {FACET_COUNTRY, "location.country"},
    {FACET_COUNTRY, "location.country_code"},
    {FACET_REPO, "contributions", "repo"},
    {FACET_BADGE, "badges", "id"},
    {FACET_NAME, "name"},
    {FACET_NAME, "aliases", "name"},
    {FACET_LOGIN, "aliases", "login"},
    {FACET_ADDRESS, "aliases", "email_sha256"},
    {FACET_ID, "id"},
};

bool facet_has_words(Facet facet) { return FACETS[facet].form == WORDS; }

void buf_add_term(Buf *out, Facet facet, Str value) {
    static void (*const ADD[])(Buf *, Str) = {[AS_IS] = buf_add,
                                              [LOWER_CASE] = buf_add_lower,
                                              [SKILL_KEY] = buf_add_skill_key,
                                              [PHRASE] = text_add_words,
                                              [WORDS] = buf_add};
    buf_add(out, str_of(FACETS[facet].name));
    buf_add_byte(out, ':');
    ADD[FACETS[facet].form](out, value);
}

static bool wants(const TermReader *reader, Facet facet) { return reader->facets >> facet & 1; }

static void give(TermReader *reader, Facet facet, Str value, Measure measure, const Json *source) {
    if (!wants(reader, facet))
        return;
    buf_clear(&reader->term);
    buf_add_term(&reader->term, facet, value);
    reader->handle(reader->context, buf_str(&reader->term), measure, source);
}

static Measure amount(int64_t value) { return (Measure){.value = (uint32_t)MAX(0, MIN(value, UINT32_MAX))}; }

static void give_words(TermReader *reader, Facet facet, Str text, const Json *source) {
    buf_clear(&reader->words);
    text_add_words(&reader->words, text);
    for (Str rest = buf_str(&reader->words), word; str_split(&rest, ' ', &word);)
        give(reader, facet, word, (Measure){0}, source);
}

/* "Back-end" is also found as "backend". */
static void give_joined_words(TermReader *reader, Facet facet, Str text, const Json *source) {
    for (Str word; str_split(&text, ' ', &word);) {
        if (str_find_byte(word, '-') == NOT_FOUND)
            continue;
        buf_clear(&reader->words);
        buf_add_skill_key(&reader->words, word);
        give(reader, facet, buf_str(&reader->words), (Measure){0}, source);
    }
}

static void give_text(TermReader *reader, Facet facet, Str text, const Json *source) {
    if (!text.length)
        return;
    text = redact_text(&reader->redactor, text);
    if (facet_has_words(facet)) {
        give_words(reader, facet, text, source);
        give_joined_words(reader, facet, text, source);
        return;
    }
    const Measure commits =
        amount(facet == FACET_REPO || facet == FACET_LANGUAGE ? json_get_int(source, "commits") : 0);
    give(reader, facet, text, commits, source);
    if (facet == FACET_REPO && str_find_byte(text, '/') != NOT_FOUND) {
        give(reader, facet, str_before(text, '/'), commits, source);
        give(reader, facet, str_after_last(text, '/'), commits, source);
    }
}

static Measure measure_of_skill(const Json *skill) {
    const double strength = json_get_real(skill, "strength") * STRENGTH_UNIT + 0.5;
    const int64_t score = json_get_int(skill, "score");
    Measure measure = amount((int64_t)MAX(0.0, MIN(strength, (double)UINT32_MAX)));
    measure.score = (uint8_t)MAX(0, MIN(score, UINT8_MAX));
    measure.claimed = skill_is_claimed(skill);
    return measure;
}

bool skill_is_built_in(const Skill *skill) {
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++)
        if (file->name == skill->file)
            return true;
    return false;
}

static void give_skill(TermReader *reader, const Json *skill) {
    const Str id = json_get_str(skill, "id"), name = json_get_str(skill, "name");
    const Measure measure = measure_of_skill(skill);
    give(reader, FACET_SKILL, id, measure, skill);
    if (!wants(reader, FACET_SPELLING))
        return;
    const Skill *known = skill_with_id(id);
    if (known && skill_is_built_in(known) && str_equal(known->name, name))
        return;
    const size_t colon = str_find_byte(id, ':');
    give(reader, FACET_SPELLING, colon == NOT_FOUND ? id : str_from(id, colon + 1), measure, skill);
    if (!str_ends(id, name))
        give(reader, FACET_SPELLING, name, measure, skill);
}

static void give_recency(TermReader *reader, const Json *profile) {
    const Day last = day_of_text(json_get_str(profile, "last_active")),
              now = day_of_text(json_get_str(profile, "as_of"));
    if (!last)
        return;
    const int months = month_of_day(now) - month_of_day(last) + (date_of_day(now).day > date_of_day(last).day);
    give(reader, FACET_LAST_ACTIVE, NO_STR, amount(last), profile);
    give(reader, FACET_IDLE_DAYS, NO_STR, amount(now - last), profile);
    give(reader, FACET_IDLE_MONTHS, NO_STR, amount(months), profile);
}

static void give_numbers(TermReader *reader, const Json *profile) {
    const Json *strongest = json_first(json_get(profile, "skills")), *years = json_get(profile, "years_coding");
    give(reader, FACET_EVERYONE, NO_STR, amount(measure_of_skill(strongest).value), strongest);
    give(reader, FACET_COMMITS, NO_STR, amount(json_get_int(profile, "commits")), profile);
    if (years)
        give(reader, FACET_YEARS, NO_STR, amount(json_int(years)), profile);
    give_recency(reader, profile);
}

static void give_unhashed_addresses(TermReader *reader, const Json *profile) {
    JSON_EACH(alias, json_get(profile, "aliases")) {
        if (json_get(alias, "email_sha256") || !json_get_str(alias, "email").length)
            continue;
        buf_clear(&reader->words);
        buf_add_address_hash(&reader->words, json_get_str(alias, "email"));
        give(reader, FACET_ADDRESS, buf_str(&reader->words), (Measure){0}, alias);
    }
}

void read_terms(TermReader *reader, const Json *profile) {
    give_numbers(reader, profile);
    if (wants(reader, FACET_SKILL) || wants(reader, FACET_SPELLING))
        JSON_EACH(skill, json_get(profile, "skills"))
            give_skill(reader, skill);
    if (wants(reader, FACET_ADDRESS))
        give_unhashed_addresses(reader, profile);
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        const Json *value = wants(reader, TEXTS[i].facet) ? json_path(profile, TEXTS[i].path) : NULL;
        give_text(reader, TEXTS[i].facet, json_str(value), value);
        JSON_EACH(item, value)
            give_text(reader, TEXTS[i].facet, json_str(TEXTS[i].member ? json_get(item, TEXTS[i].member) : item), item);
    }
}

void term_reader_free(TermReader *reader) {
    buf_free(&reader->term);
    buf_free(&reader->words);
    redactor_free(&reader->redactor);
}
