#include "enrich/job.h"

#include "common/base/date.h"
#include "common/base/json_writer.h"
#include "enrich/companies.h"

/* A domain last used longer than this before the end of someone's activity is a former employer's. */
enum { DAYS_STILL_IN_USE = 365 };

#define FROM_DOMAIN STR("email domain")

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

static Day last_active_day(const Json *developer) {
    int64_t last = 0;
    JSON_EACH(address, json_get(developer, "addresses"))
        last = MAX(last, day_of_text(json_get_str(address, "last")));
    JSON_EACH(repo, json_get(developer, "repos")) {
        JSON_EACH(month, json_get(repo, "months"))
            last = MAX(last, json_int(json_next(month, json_first(month))));
    }
    return (Day)MIN(last, INT32_MAX);
}

/* The domains at which the person has no address but such as noreply@. */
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

static bool is_used_later(const Json *a, const Json *b) {
    int order = str_compare(json_get_str(a, "last"), json_get_str(b, "last"));
    if (!order)
        order = COMPARE(json_get_int(a, "commits"), json_get_int(b, "commits"));
    return (order ? order : str_compare(json_get_str(b, "domain"), json_get_str(a, "domain"))) > 0;
}

static Job job_of_addresses(Arena *arena, const Json *developer) {
    StrSet noreply_domains = {0};
    find_noreply_domains(arena, developer, &noreply_domains);
    const Json *latest = NULL;
    JSON_EACH(address, json_get(developer, "addresses")) {
        const Str domain = json_get_str(address, "domain");
        if (is_used_later(address, latest) && company_of_domain(arena, domain).length &&
            !strset_has(&noreply_domains, words_of(arena, domain)))
            latest = address;
    }
    strset_free(&noreply_domains);
    const Str last = json_get_str(latest, "last");
    if (!day_of_text(last) || day_of_text(last) < last_active_day(developer) - DAYS_STILL_IN_USE)
        return (Job){0};
    const Name company = company_named(arena, company_of_domain(arena, json_get_str(latest, "domain")));
    return (Job){.company = company, .employer = company, .source = FROM_DOMAIN, .date = last};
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

void write_job(Buf *out, Claims *claims, const Json *developer) {
    Jobs jobs = {0};
    VECTOR_EACH(claim, claims->ranked) {
        const Job job = read_job(&claims->arena, claim);
        if (job.headline.length || fullness(&job))
            VECTOR_PUSH(jobs, job);
    }
    const Job kept = choose_job(&jobs), by_mail = job_of_addresses(&claims->arena, developer);
    VECTOR_EACH(job, jobs)
        note_conflicts(claims, &kept, job);
    const bool mail_agrees = !kept.employer.key.length || !str_compare(kept.employer.key, by_mail.employer.key);
    if (!mail_agrees && str_compare(by_mail.date, kept.date) > 0)
        note_conflicts(claims, &kept, &by_mail);
    write_headline(out, &kept);
    json_put_str(out, "title", kept.title);
    write_company(out, !kept.company.key.length && mail_agrees ? &by_mail : &kept);
    VECTOR_FREE(jobs);
}
