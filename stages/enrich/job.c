#include "enrich/job.h"

#include "common/base/json_writer.h"
#include "common/record/affiliations.h"
#include "enrich/affiliations.h"
#include "enrich/companies.h"

typedef struct {
    Str headline, title, source, date;
    Name company;
    /* The company, or else what follows "at" in the headline: good enough to compare, but not to publish. */
    Name employer;
} Job;

typedef VECTOR(Job) Jobs;

static const Json *present_position(const Json *claim) {
    const Json *latest = NULL;
    JSON_EACH(position, json_get(claim, "positions")) {
        const Str start = json_get_str(position, "start");
        if (start.length && !json_get(position, "end") && str_compare(start, json_get_str(latest, "start")) > 0)
            latest = position;
    }
    return latest;
}

static Str employer_in_headline(Str headline) {
    const size_t word = str_find(headline, STR(" at ")), sign = str_find(headline, STR(" @"));
    if (word == NOT_FOUND && sign == NOT_FOUND)
        return NO_STR;
    return str_before(str_from(headline, word < sign ? word + strlen(" at ") : sign + strlen(" @")), '|');
}

/* Only the plain "Title at Company": "Good at Rust | Speaker" and "Looking at new roles" say neither. */
static void split_headline(Arena *arena, Job *job) {
    const size_t at = str_find(job->headline, STR(" at "));
    const Str title = str_head(job->headline, at), employer = employer_in_headline(job->headline);
    if (at == NOT_FOUND || str_find_byte(job->headline, '|') != NOT_FOUND || !employer.length ||
        is_lower(employer.data[0]))
        return;
    job->title = title;
    job->company = company_named(arena, employer);
}

static Job read_job(Arena *arena, const Claim *claim) {
    const Json *holder = claim->json;
    if (!json_get(holder, "title") && !json_get(holder, "company"))
        holder = present_position(claim->json);
    Job job = {.headline = cleaned(arena, json_get_str(claim->json, "headline")),
               .title = cleaned(arena, json_get_str(holder, "title")),
               .company = company_named(arena, json_get_str(holder, "company")),
               .source = claim->source,
               .date = claim->date};
    if (!job.title.length && !job.company.key.length)
        split_headline(arena, &job);
    job.employer = job.company.key.length ? job.company : company_named(arena, employer_in_headline(job.headline));
    return job;
}

static int fullness(const Job *job) {
    return 4 * !!job->employer.key.length + 2 * !!job->company.key.length + !!job->title.length;
}

/* The first job that names an employer settles it; a later claim that agrees and says more is used instead. */
static Job choose_job(const Jobs *jobs) {
    Job chosen = jobs->count ? jobs->items[0] : (Job){0};
    VECTOR_EACH(job, *jobs) {
        if (chosen.employer.key.length && job->employer.key.length &&
            !str_equal(chosen.employer.key, job->employer.key))
            break;
        if (fullness(job) > fullness(&chosen))
            chosen = *job;
    }
    return chosen;
}

static void note_conflicts(Claims *claims, const Job *kept, const Job *job) {
    if (job->employer.key.length && !str_equal(job->employer.key, kept->employer.key))
        claims_add_conflict(claims, (Conflict){"company", kept->employer.text, job->employer.text, job->source},
                            job->employer.key);
    const Str title_key = name_key(&claims->arena, job->title);
    if (title_key.length && kept->title.length && !str_equal(title_key, name_key(&claims->arena, kept->title)))
        claims_add_conflict(claims, (Conflict){"title", kept->title, job->title, job->source}, title_key);
}

/* Only an inferred one has a date, which is the last day of its address. */
static Job job_of_span(Arena *arena, const Span *span) {
    if (!span)
        return (Job){0};
    Buf date = {0};
    if (span->last != OPEN_END)
        buf_add_day(&date, span->last);
    const Job job = {.company = span->company,
                     .employer = span->company,
                     .source = span->source,
                     .date = str_copy(arena, buf_str(&date))};
    buf_free(&date);
    return job;
}

static void write_headline(Buf *out, const Job *job) {
    Buf composed = {0};
    if (job->title.length && job->company.text.length)
        buf_format(&composed, "%.*s at %.*s", STR_ARG(job->title), STR_ARG(job->company.text));
    json_put_str(out, "headline", str_or(job->headline, buf_str(&composed)));
    buf_free(&composed);
}

static void write_company(Buf *out, const Job *job) {
    if (job->company.text.length) {
        json_write_str(out, "company", job->company.text);
        json_write_str(out, "company_source", job->source);
    }
}

void write_job(Buf *out, Claims *claims, const Span *latest) {
    Jobs jobs = {0};
    const Job affiliated = job_of_span(&claims->arena, latest);
    if (str_equal(affiliated.source, FROM_OVERRIDES))
        VECTOR_PUSH(jobs, affiliated);
    VECTOR_EACH(claim, claims->ranked) {
        const Job job = read_job(&claims->arena, claim);
        if (job.headline.length || fullness(&job))
            VECTOR_PUSH(jobs, job);
    }
    const Job kept = choose_job(&jobs);
    VECTOR_EACH(job, jobs)
        note_conflicts(claims, &kept, job);
    const bool agrees = !kept.employer.key.length || !str_compare(kept.employer.key, affiliated.employer.key);
    if (!agrees && (!affiliated.date.length || str_compare(affiliated.date, kept.date) > 0))
        note_conflicts(claims, &kept, &affiliated);
    write_headline(out, &kept);
    json_put_str(out, "title", kept.title);
    write_company(out, !kept.company.key.length && agrees ? &affiliated : &kept);
    VECTOR_FREE(jobs);
}
