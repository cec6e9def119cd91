/* The terms by which a profile can be found. emit stores them in profiles.db, and search works them out on the fly
 * from NDJSON, so both give the same results. A term lasts only for the call that receives it. */
#ifndef SKILLMILL_TERMS_H
#define SKILLMILL_TERMS_H

#include "common/record/redact.h"
#include "common/vocab/skills.h"

/* Raise it with any change to terms or postings: search refuses a database of another version. */
enum { INDEX_VERSION = 1 };
/* The index holds a list of postings for each term and block of profiles. */
enum { PROFILES_PER_BLOCK = 16384, POSTING_SIZE = 8, STRENGTH_UNIT = 1000 };

typedef enum {
    FACET_EVERYONE, /* value: the strength of their strongest skill */
    FACET_ID_ORDER, /* value: the place of their id among all; only in the index */
    FACET_SKILL,
    FACET_SPELLING, /* other ways to name a skill that the built-in vocabulary lacks */
    FACET_LANGUAGE,
    FACET_SPOKEN,
    FACET_ROLE,
    FACET_TITLE,
    FACET_COMPANY,
    FACET_WORKED,
    FACET_SCHOOL,
    FACET_PLACE,
    FACET_CITY,
    FACET_COUNTRY,
    FACET_REPO,
    FACET_BADGE,
    FACET_NAME,
    FACET_LOGIN,
    FACET_ADDRESS,
    FACET_ID,
    FACET_LAST_ACTIVE,
    FACET_IDLE_DAYS,
    FACET_IDLE_MONTHS,
    FACET_YEARS,
    FACET_COMMITS,
    FACET_COUNT
} Facet;

enum { ALL_FACETS = (1 << FACET_COUNT) - 1 };

/* What a term says of one profile. */
typedef struct {
    uint32_t value; /* a skill's strength in thousandths, a number of commits, a day */
    uint8_t score;
    bool claimed;
} Measure;

/* `source` is the part of the profile that gave the term. A term may come more than once. */
typedef void (*TermHandler)(void *context, Str term, Measure measure, const Json *source);

/* Set the first three members and zero the rest. */
typedef struct {
    TermHandler handle;
    void *context;
    uint32_t facets; /* a bit for each that is wanted */
    Buf term, words;
    Redactor redactor;
} TermReader;

void read_terms(TermReader *reader, const Json *profile);
void term_reader_free(TermReader *reader);

/* Whether search knows the skill without --vocab. */
bool skill_is_built_in(const Skill *skill);
/* Whether the facet's terms are single words, as text_add_words gives them, rather than whole values. */
bool facet_has_words(Facet facet);
void buf_add_term(Buf *out, Facet facet, Str value);

static inline bool measure_exceeds(Measure a, Measure b) {
    return a.claimed != b.claimed ? b.claimed : a.value > b.value;
}

/* A posting is the profile's row in its block, then its Measure; little-endian on every machine. */
static inline void posting_write(uint8_t *to, uint32_t row, Measure measure) {
    const uint64_t bits =
        row | (uint64_t)measure.score << 16 | (uint64_t)measure.claimed << 24 | (uint64_t)measure.value << 32;
    for (int i = 0; i < POSTING_SIZE; i++)
        to[i] = (uint8_t)(bits >> 8 * i);
}
static inline uint32_t posting_row(const uint8_t *from) {
    return ((uint32_t)from[1] << 8 | from[0]) % PROFILES_PER_BLOCK;
}
static inline Measure posting_measure(const uint8_t *from) {
    return (Measure){(uint32_t)from[7] << 24 | (uint32_t)from[6] << 16 | (uint32_t)from[5] << 8 | from[4], from[2],
                     from[3] != 0};
}

#endif
