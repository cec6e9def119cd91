#include "dedupe/developer.h"

#include "common/base/digest.h"
#include "common/base/json_writer.h"
#include "common/record/identity.h"
#include "common/record/report.h"
#include "common/vocab/addresses.h"
#include "common/vocab/weights.h"

/* These keep the busiest account's record within the limit on a record's size. */
enum { DETAIL_BYTES = 8 << 20, CLAIM_BYTES = 4 << 20, MOST_SOURCES = 10000 };

static void write_alias(Developer *developer, const Json *alias) {
    Buf *out = &developer->record;
    json_open_object(out, NULL);
    json_copy_members(out, alias, KEYS("key", "linked_to", "email_hashed"));
    if (json_get_str(alias, "email").length) {
        Buf hash = {0};
        buf_clear(&developer->text);
        buf_add_lower(&developer->text, json_get_str(alias, "email"));
        buf_add_sha256(&hash, buf_str(&developer->text));
        json_write_str(out, "email_sha256", buf_str(&hash));
        buf_free(&hash);
    }
    json_close_object(out);
}

void developer_start(Developer *developer, const Json *link) {
    Buf *out = &developer->record;
    teamwork_start_developer(developer->teamwork, json_get_str(link, "key"));
    json_open_record(out, "developer");
    json_write_str(out, "id", json_get_str(link, "key"));
    json_put_str(out, "name", json_get_str(link, "name"));
    json_put_flag(out, "bot", json_get_flag(link, "bot"));
    json_open_array(out, "aliases");
    /* One spelling is several aliases if it has no address and was seen in several projects. */
    JSON_EACH(alias, json_get(link, "aliases")) {
        buf_clear(&developer->text);
        json_copy_members(&developer->text, alias, KEYS("key", "linked_to", "linked_by", "email_hashed"));
        if (strset_add_new(&developer->changes, buf_str(&developer->text)))
            write_alias(developer, alias);
    }
    strset_clear(&developer->changes);
    json_close_array(out);
    json_put_value(out, "worked", json_get(link, "worked"));
    json_open_array(out, "repos");
    developer->lumps_repos = developer->has_content = false;
}

static void add_source(Developer *developer, Str kind, Str place) {
    buf_set(&developer->text, kind);
    if (place.length && strset_count(&developer->sources) < MOST_SOURCES) {
        buf_add_byte(&developer->text, ':');
        buf_add(&developer->text, place);
    }
    strset_add(&developer->sources, buf_str(&developer->text));
    developer->has_content = true;
}

void developer_add_claim(Developer *developer, const Json *person) {
    add_source(developer, json_get_str(person, "source"), json_get_str(person, "site"));
    if (developer->claims.length < CLAIM_BYTES)
        json_put_value(&developer->claims, NULL, person);
    else
        count_other("surplus_claims", 1);
}

static void end_repo(Developer *developer, Repos *repos) {
    if (!developer->repo.length)
        return;
    Buf *out = &developer->record;
    json_open_object(out, NULL);
    json_write_str(out, "repo", buf_str(&developer->repo));
    json_put_flag(out, "is_site", developer->in_site);
    const Str facts = developer->in_site ? NO_STR : repos_find(repos, buf_str(&developer->repo), 0).facts;
    if (facts.length)
        json_write_source(out, NULL, facts);
    repo_totals_write(out, &developer->totals, buf_str(&developer->repo));
    day_totals_write(out, &developer->days);
    teamwork_end_repo(out, developer->teamwork, buf_str(&developer->repo));
    json_close_object(out);
    strset_clear(&developer->changes);
    buf_clear(&developer->repo);
}

static void enter_repo(Developer *developer, Str name, bool is_site, Repos *repos) {
    if (is_site == developer->in_site && (developer->lumps_repos || str_equal(name, buf_str(&developer->repo))))
        return;
    end_repo(developer, repos);
    developer->in_site = is_site;
    developer->lumps_repos = developer->record.length > DETAIL_BYTES;
    buf_set(&developer->repo, developer->lumps_repos ? STR("(others)") : name);
    developer->totals.background = repos_find(repos, is_site ? NO_STR : buf_str(&developer->repo), 0).background;
}

static double weight_of_answer(const Json *answer) {
    const int64_t votes = json_get_int(answer, "votes");
    return votes < 0 ? 0 : answer_weight((double)votes, json_get_flag(answer, "accepted"));
}

/* A rebase keeps a commit's origin, and a cherry-pick its patch. They are compared within one repository only, so that
 * a forged commit elsewhere cannot take a real one's place. */
static bool has_made_change(Developer *developer, const Json *activity) {
    const Str marks[] = {json_get_str(json_get(activity, "work"), "origin"), json_get_str(activity, "patch")};
    bool has_made = false;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        has_made |= marks[i].length && !strset_add_new(&developer->changes, marks[i]);
    return has_made;
}

static double weight_of(Developer *developer, const Json *activity, ActivityKind kind, Credit *credit) {
    const bool is_earned_by_commit = kind == ACTIVITY_PULL && json_get(activity, "commit");
    if (!credit->is_repeat && kind != ACTIVITY_PULL && json_get(activity, "work"))
        credit->is_repeat = has_made_change(developer, activity);
    if (credit->is_repeat || is_earned_by_commit)
        return 0;
    return ACTIVITY_WEIGHTS[kind] * (kind == ACTIVITY_ANSWER ? weight_of_answer(activity) : 1);
}

static void note_domain(Developer *developer, const Json *activity) {
    const Identity author = identity_read(json_get(activity, "actor"));
    const Str domain = address_domain(str_or(identity_address(&author), author.email_hashed));
    if (!domain.length)
        return;
    const uint32_t id = strset_add(&developer->domains, domain);
    const Day day = day_of_text(json_get_str(activity, "date"));
    VECTOR_COVER(developer->domain_use, id);
    month_row_add(&developer->domain_use.items[id], &(MonthRow){day, day, 0, {1}});
}

double developer_add_activity(Developer *developer, const Json *activity, ActivityKind kind, Credit *credit,
                              Repos *repos) {
    const Str place = json_get_str(activity, activity_place_key(kind));
    enter_repo(developer, place, ACTIVITY_KINDS[kind].is_on_site, repos);
    add_source(developer, json_get_str(activity, "source"), place);
    JSON_EACH(source, json_get(activity, "sources"))
        add_source(developer, json_str(source), place);
    if (kind == ACTIVITY_AUTHOR)
        note_domain(developer, activity);
    day_totals_add(&developer->days, activity, kind, credit->is_corroborated);
    const double weight = weight_of(developer, activity, kind, credit);
    repo_totals_add(&developer->totals, activity, kind, weight, credit->is_corroborated);
    return weight;
}

static void write_domains(Developer *developer) {
    Buf *out = &developer->record;
    const size_t mark = json_open_array(out, "addresses");
    for (uint32_t i = 0; i < developer->domain_use.count; i++) {
        const MonthRow *use = &developer->domain_use.items[i];
        json_open_object(out, NULL);
        json_write_str(out, "domain", strset_at(&developer->domains, i));
        json_put_day(out, "first", use->first);
        json_put_day(out, "last", use->last);
        json_write_int(out, "commits", use->counts[ACTIVITY_AUTHOR]);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

void developer_end(Developer *developer, Repos *repos) {
    Buf *out = &developer->record;
    end_repo(developer, repos);
    json_close_array(out);
    write_domains(developer);
    teamwork_end_developer(out, developer->teamwork, repos);
    const size_t mark = json_open_array(out, "claims");
    buf_add(out, buf_str(&developer->claims));
    json_close_or_drop(out, mark);
    VECTOR_SORT(developer->sources.strings, str_compare_items);
    json_put_strs(out, "sources", &developer->sources.strings);
    json_close_object(out);
    buf_clear(&developer->claims);
    strset_clear(&developer->sources);
    strset_clear(&developer->domains);
    developer->domain_use.count = 0;
    developer->lumps_repos = false;
}

void developer_free(Developer *developer) {
    Buf *const buffers[] = {&developer->record, &developer->claims, &developer->repo, &developer->text};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buf_free(buffers[i]);
    repo_totals_free(&developer->totals);
    day_totals_free(&developer->days);
    strset_free(&developer->sources);
    strset_free(&developer->changes);
    strset_free(&developer->domains);
    VECTOR_FREE(developer->domain_use);
}
