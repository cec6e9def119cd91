#include "enrich/sightings.h"

#include "common/record/affiliations.h"
#include "common/record/work_days.h"
#include "enrich/companies.h"
#include "enrich/gitdm.h"
#include "enrich/universities.h"

/* A span is broken by a longer silence than the first, or than the second if another employer was seen in it. */
enum { LONGEST_SILENCE = 3 * 365, LONGEST_TIME_ELSEWHERE = 183, LONGEST_DOMAIN = 253, MOST_SPANS = 50 };

typedef struct {
    Name company;
    bool is_academic;
    Str domain;
    Day day;
    bool is_continuous; /* it was in use since the sighting before */
} Sighting;

typedef VECTOR(Sighting) Sightings;

/* The domains at which the person has no address but such as do-not-reply@. */
static void find_noreply_domains(Arena *arena, const Json *developer, StrSet *domains) {
    StrSet in_real_use = {0};
    for (int pass = 0; pass < 2; pass++) {
        JSON_EACH(alias, json_get(developer, "aliases")) {
            const Str email = json_get_str(alias, "email"), domain = words_of(arena, str_after_last(email, '@'));
            if (!is_noreply(arena, str_before(email, '@')))
                strset_add(&in_real_use, domain);
            else if (pass && !strset_has(&in_real_use, domain))
                strset_add(domains, domain);
        }
    }
    strset_free(&in_real_use);
}

static Sighting read_domain(Arena *arena, Str domain, const StrSet *noreply_domains) {
    Sighting sighting = {.domain = domain};
    if (domain.length > LONGEST_DOMAIN || str_find_byte(domain, ',') != NOT_FOUND ||
        strset_has(noreply_domains, words_of(arena, domain)))
        return (Sighting){0};
    sighting.company = company_named(arena, company_of_domain(arena, domain));
    if (sighting.company.key.length)
        return sighting;
    const Str university = university_of_domain(domain);
    sighting.company = (Name){university, name_key(arena, university)};
    sighting.is_academic = true;
    return sighting;
}

static bool overlaps_any(const Spans *spans, Day first, Day last) {
    VECTOR_EACH(span, *spans)
        if (span->first <= last && first <= span->last)
            return true;
    return false;
}

/* A record of release 0.1 has no days, but the first and the last of each domain. Returns whether it is one. */
static bool list_days(WorkDays *days, const Json *developer) {
    JSON_EACH(repo, json_get(developer, "repos"))
        add_work_days(days, repo);
    if (days->count)
        return false;
    JSON_EACH(address, json_get(developer, "addresses")) {
        const Day ends[] = {day_of_text(json_get_str(address, "first")), day_of_text(json_get_str(address, "last"))};
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            if (ends[i] > 0)
                VECTOR_PUSH(*days, (WorkDay){ends[i], .domain = json_get_str(address, "domain")});
    }
    return true;
}

static int by_day(const void *a, const void *b) {
    const Sighting *left = a, *right = b;
    int order = COMPARE(left->day, right->day);
    if (!order)
        order = str_compare(left->company.key, right->company.key);
    return order ? order : str_compare(left->domain, right->domain);
}

static Sightings list_sightings(Arena *arena, const Json *developer, const Spans *stated) {
    WorkDays days = {0};
    Sightings sightings = {0};
    StrSet noreply_domains = {0};
    const bool has_only_ends = list_days(&days, developer);
    find_noreply_domains(arena, developer, &noreply_domains);
    Sighting of_domain = {0};
    VECTOR_EACH(work, days) {
        const bool is_new_domain = work == days.items || !str_equal(work->domain, work[-1].domain);
        if (is_new_domain)
            of_domain = read_domain(arena, work->domain, &noreply_domains);
        Sighting sighting = of_domain;
        sighting.day = work->day;
        sighting.is_continuous = has_only_ends && !is_new_domain;
        if (gitdm_company_of_domain(arena, sighting.domain, work->day, &sighting.company))
            sighting.is_academic = false;
        if (sighting.company.key.length && !overlaps_any(stated, work->day, work->day))
            VECTOR_PUSH(sightings, sighting);
    }
    VECTOR_SORT(sightings, by_day);
    VECTOR_FREE(days);
    strset_free(&noreply_domains);
    return sightings;
}

static bool goes_on(const Span *span, const Sighting *sighting, const Spans *spans, const Spans *stated) {
    if (overlaps_any(stated, span->last, sighting->day))
        return false;
    bool was_elsewhere = false;
    VECTOR_EACH(other, *spans)
        was_elsewhere |= !other->is_academic && other->last > span->last;
    return sighting->is_continuous ||
           sighting->day - span->last <= (was_elsewhere ? LONGEST_TIME_ELSEWHERE : LONGEST_SILENCE);
}

static void add_domain(Arena *arena, Span *span, Str domain) {
    enum { LONGEST_LIST = 500 };
    for (Str rest = span->domains, listed; str_split(&rest, ',', &listed);)
        if (str_equal(listed, domain) || span->domains.length > LONGEST_LIST)
            return;
    Buf list = {0};
    buf_format(&list, "%.*s,%.*s", STR_ARG(span->domains), STR_ARG(domain));
    span->domains = str_copy(arena, buf_str(&list));
    buf_free(&list);
}

Spans infer_spans(Arena *arena, const Json *developer, const Spans *stated) {
    Sightings sightings = list_sightings(arena, developer, stated);
    Spans spans = {0};
    VECTOR_EACH(sighting, sightings) {
        Span *latest = NULL;
        VECTOR_EACH(span, spans)
            if (str_equal(span->company.key, sighting->company.key))
                latest = span;
        if (latest && goes_on(latest, sighting, &spans, stated)) {
            latest->days += sighting->day > latest->last;
            latest->last = sighting->day;
            add_domain(arena, latest, sighting->domain);
        } else if (spans.count < MOST_SPANS) {
            VECTOR_PUSH(spans, (Span){sighting->company, sighting->day, sighting->day, FROM_DOMAIN,
                                      sighting->is_academic, sighting->domain, 1});
        }
    }
    VECTOR_FREE(sightings);
    return spans;
}
