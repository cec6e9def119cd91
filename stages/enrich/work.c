#include "enrich/work.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"
#include "common/vocab/job_roles.h"
#include "common/vocab/skills.h"
#include "common/vocab/weights.h"

/* Roles need about one solid commit, and a second role this share of the work. */
enum { LEAST_ROLE_POINTS = 600, SECOND_ROLE_PERCENT = 20, MOST_ROLES = 2 };

/* A guess gives way to a role that the person's other files show, if that has this share of the guess's points. */
enum { PERCENT_THAT_OVERRULES_A_GUESS = 25 };

/* Swift that imports only Foundation is mobile work, except from someone whose other files use AppKit. */
static Str settle_guess(const Tally *points, const TallyEntry *entry) {
    const JobRole *role = job_role_with_id(entry->name);
    Str best = entry->name;
    int64_t most = entry->amount * PERCENT_THAT_OVERRULES_A_GUESS / 100;
    for (Str rest = role ? role->yields_to : NO_STR, id; str_split(&rest, ',', &id);) {
        if (tally_amount(points, id) > most) {
            most = tally_amount(points, id);
            best = id;
        }
    }
    return best;
}

static void add_role_points(Tally *roles, const Json *repo) {
    Tally points = {0};
    tally_add_json(&points, json_get(repo, "role_points"), 1);
    VECTOR_EACH(entry, points.entries)
        tally_add(roles, settle_guess(&points, entry), entry->amount);
    tally_free(&points);
}

/* By name, with supporting work at its discount. */
static void rank_roles(Tally *ranked, const Tally *points) {
    VECTOR_EACH(entry, points->entries) {
        const JobRole *role = job_role_with_id(entry->name);
        if (role)
            tally_add(ranked, role->name, entry->amount * role->percent / 100);
    }
    tally_rank(ranked);
}

static Str name_of(Str id) { return job_role_with_id(id)->name; }

static void write_roles(Buf *out, Tally *points) {
    Tally ranked = {0};
    StrList names = {0};
    if (points->total >= LEAST_ROLE_POINTS)
        rank_roles(&ranked, points);
    VECTOR_EACH(entry, ranked.entries) {
        const bool is_second = names.count < MOST_ROLES && entry->amount >= LEAST_ROLE_POINTS &&
                               entry->amount * 100 >= ranked.total * SECOND_ROLE_PERCENT;
        if (!names.count || is_second)
            VECTOR_PUSH(names, entry->name);
    }
    if (str_list_has(&names, name_of(STR("frontend"))) && str_list_has(&names, name_of(STR("backend")))) {
        names.count = 0;
        VECTOR_PUSH(names, name_of(STR("fullstack")));
    }
    json_put_strs(out, "roles", &names);
    VECTOR_FREE(names);
    tally_free(&ranked);
    tally_free(points);
}

static void write_implied_skill(Buf *out, StrSet *implied, Str id, double share, const char *why, Str spelling) {
    if (!strset_add_new(implied, id))
        return;
    Buf text = {0};
    buf_format(&text, "%s %.*s", why, STR_ARG(spelling));
    json_open_object(out, NULL);
    json_write_str(out, "id", id);
    json_write_int(out, "share", (int64_t)(share * POINTS_PER_UNIT));
    json_write_str(out, "why", buf_str(&text));
    json_close_object(out);
    buf_free(&text);
}

/* Where the files were seen, they tell each contributor's languages better than the repository's label does. */
static void write_implied_skills(Buf *out, const Json *repo) {
    const bool files_seen = json_get(repo, "languages") != NULL;
    const double share =
        TOPIC_SHARE * MIN(1, TOPICS_AT_FULL_SHARE / (double)MAX(1, json_count(json_get(repo, "topics"))));
    const Skill *language =
        files_seen || json_get_flag(repo, "has_history") ? NULL : skill_named(json_get_str(repo, "language"));
    StrSet implied = {0};
    Buf id = {0};
    const size_t mark = json_open_array(out, "lent");
    if (language)
        write_implied_skill(out, &implied, language->id, MAIN_LANGUAGE_SHARE, "the repository's main language is",
                            json_get_str(repo, "language"));
    JSON_EACH(topic, json_get(repo, "topics")) {
        buf_clear(&id);
        buf_add_tag_skill_id(&id, json_str(topic));
        const Skill *skill = skill_with_id(buf_str(&id));
        if (json_str(topic).length && !(skill && files_seen && str_is(skill->category, "language")))
            write_implied_skill(out, &implied, buf_str(&id), share, "the repository has the topic", json_str(topic));
    }
    json_close_or_drop(out, mark);
    strset_free(&implied);
    buf_free(&id);
}

void write_work(Buf *out, const Json *developer) {
    Tally overall = {0};
    json_open_array(out, "repos");
    JSON_EACH(repo, json_get(developer, "repos")) {
        Tally roles = {0};
        add_role_points(&roles, repo);
        add_role_points(&overall, repo);
        json_open_object(out, NULL);
        json_copy_members(out, repo, KEYS("roles", "lent"));
        write_roles(out, &roles);
        write_implied_skills(out, repo);
        json_close_object(out);
    }
    json_close_array(out);
    write_roles(out, &overall);
}
