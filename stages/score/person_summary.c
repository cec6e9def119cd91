#include "common/record/affiliations.h"
#include "score/employers.h"
#include "score/phrases.h"
#include "score/standing.h"
#include "score/summary.h"

enum {
    SKILLS_NAMED = 4,
    PROJECTS_DESCRIBED = 2,
    NOTABLE_SCORE = 3,
    DAYS_STILL_ACTIVE = 365,
    ACTIVITIES_OF_A_HABIT = 10
};
/* A second project is described if it weighs this part of the first. */
enum { SECOND_PROJECT_ONE_IN = 20 };

typedef struct {
    Str name, title, headline, role, place;
    Str company; /* not one that is only inferred */
} Facts;

static Facts read_facts(const Json *developer, Day as_of) {
    const bool is_stated =
        !str_equal(json_get_str(developer, "company_source"), FROM_DOMAIN) && !is_company_outdated(developer, as_of);
    const Json *location = json_get(developer, "location");
    return (Facts){.name = str_or(json_get_str(developer, "name"), STR("This developer")),
                   .title = json_get_str(developer, "title"),
                   .headline = json_get_str(developer, "headline"),
                   .role = json_str(json_first(json_get(developer, "roles"))),
                   .company = is_stated ? json_get_str(developer, "company") : NO_STR,
                   .place = str_or(json_get_str(location, "city"),
                                   str_or(json_get_str(location, "region"), json_get_str(location, "country")))};
}

static void add_with_article(Buf *out, Str noun) {
    const bool is_abbreviation = noun.length > 1 && is_upper(noun.data[1]);
    buf_format(out, "%s %.*s",
               is_one_of(to_lower(noun.data[0]), is_abbreviation ? "aefhilmnorsx" : "aeio") ? "an" : "a",
               STR_ARG(noun));
}

/* What the sources say that they are. Returns whether a verb may follow with "and". */
static bool add_occupation(Buf *out, const Facts *facts) {
    const size_t start = out->length;
    if (facts->title.length) {
        buf_add(out, STR(" is "));
        add_with_article(out, facts->title);
    } else if (facts->headline.length) {
        buf_format(out, " is listed as \"%.*s\"", STR_ARG(facts->headline));
    }
    if (facts->company.length && (facts->title.length || !facts->headline.length))
        buf_format(out, " %s %.*s", facts->title.length ? "at" : "works at", STR_ARG(facts->company));
    if (facts->place.length)
        buf_format(out, "%s based in %.*s", out->length > start ? "," : " is", STR_ARG(facts->place));
    return out->length > start;
}

/* "Compiler Engineer" reads as "compiler engineer" within a sentence, but "DevOps" and "ML" keep their capitals. */
static void add_role(Buf *out, Str role) {
    Buf plain = {0};
    for (Str word; str_split(&role, ' ', &word);) {
        bool has_inner_capital = false;
        for (size_t i = 1; i < word.length; i++)
            has_inner_capital |= is_upper(word.data[i]);
        buf_add(&plain, plain.length ? STR(" ") : NO_STR);
        (has_inner_capital ? buf_add : buf_add_lower)(&plain, word);
    }
    add_with_article(out, buf_str(&plain));
    buf_free(&plain);
}

typedef struct {
    ShortList notable, slight, claimed;
} NamedSkills;

static NamedSkills name_skills(const TopSkills *top) {
    NamedSkills named = {{SKILLS_NAMED}, {ITEMS_PER_LIST}, {SKILLS_NAMED}};
    for (const TopSkill *skill = top->items; skill < top->items + top->count; skill++) {
        ShortList *if_observed = skill->score >= NOTABLE_SCORE ? &named.notable : &named.slight;
        short_list_add(skill->score ? if_observed : &named.claimed, skill->name);
    }
    return named;
}

/* A sole project is named here, and the rest of the summary is about it. */
static void add_contributing(Buf *out, const Facts *facts, const ShortList *skills, const Contribution *sole_project,
                             bool is_active) {
    buf_add(out, is_active ? STR(" contributes") : STR(" has contributed"));
    if (sole_project) {
        buf_add(out, STR(" to "));
        add_project(out, sole_project);
    }
    if (facts->role.length) {
        buf_add(out, STR(" as "));
        add_role(out, facts->role);
    }
    add_list(out, facts->role.length || sole_project ? STR(", working with ") : STR(" work in "), skills);
}

static void add_introduction(Buf *out, const Facts *facts, const NamedSkills *skills, const Contribution *sole_project,
                             bool is_active) {
    buf_add(out, facts->name);
    const bool has_occupation = add_occupation(out, facts);
    const ShortList *observed = skills->notable.count ? &skills->notable : &skills->slight;
    if (facts->role.length || observed->count || sole_project) {
        buf_add(out, has_occupation ? STR(", and") : NO_STR);
        add_contributing(out, facts, observed, sole_project, is_active);
    } else if (!has_occupation) {
        buf_clear(out);
        return;
    }
    if (!str_ends(buf_str(out), STR(".")))
        buf_add_byte(out, '.');
}

/* Returns how many it described. */
static size_t add_projects(Buf *out, const Contributions *contributions) {
    size_t count = 0;
    for (; count < MIN(contributions->count, (size_t)PROJECTS_DESCRIBED); count++) {
        const Contribution *project = &contributions->items[count];
        if (!month_row_activities(&project->total) ||
            project->weight * SECOND_PROJECT_ONE_IN < contributions->items->weight)
            break;
        buf_add(out, STR(" In "));
        add_project(out, project);
        add_account(out, STR(", the work"), project, count ? TELL_BRIEFLY : TELL_FOR_A_PERSON);
    }
    return count;
}

static void add_other_projects(Buf *out, const Contributions *contributions, size_t described) {
    ShortList others = {ITEMS_PER_LIST};
    for (size_t i = described; i < contributions->count; i++)
        short_list_add(&others, contributions->items[i].name);
    const size_t count = contributions->count - described;
    if (count > others.count)
        buf_format(out, " There %s work in %zu %sprojects, among them", described ? "is also" : "is", count,
                   described ? "more " : "");
    else if (count)
        buf_format(out, " There %s work in", described ? "is also" : "is");
    add_list_sentence(out, STR(" "), &others);
}

static void add_sites(Buf *out, const Json *developer, Day as_of) {
    MonthRow total = {0};
    ShortList sites = {ITEMS_PER_LIST};
    JSON_EACH(repo, json_get(developer, "repos")) {
        if (!json_get_flag(repo, "is_site"))
            continue;
        const MonthRow sum = months_as_of(json_get(repo, "months"), as_of);
        month_row_add(&total, &sum);
        short_list_add(&sites, json_get_str(repo, "repo"));
    }
    if (!month_row_activities(&total))
        return;
    add_list(out, STR(" On "), &sites);
    buf_add(out, STR(": "));
    add_counts(out, &total);
    add_span(out, &total);
    buf_add_byte(out, '.');
}

void summarise_person(Buf *out, const Json *developer, const TopSkills *top, const Contributions *contributions,
                      Day as_of) {
    const Facts facts = read_facts(developer, as_of);
    const NamedSkills skills = name_skills(top);
    MonthRow total = {0};
    VECTOR_EACH(contribution, *contributions)
        month_row_add(&total, &contribution->total);
    const bool is_active =
        total.last && as_of - total.last <= DAYS_STILL_ACTIVE && month_row_activities(&total) >= ACTIVITIES_OF_A_HABIT;
    const Contribution *sole_project =
        contributions->count == 1 && month_row_activities(&total) ? contributions->items : NULL;
    Buf text = {0};
    add_introduction(&text, &facts, &skills, sole_project, is_active);
    add_maintained_projects(&text, contributions, as_of);
    if (sole_project)
        add_account(&text, STR(" The work"), sole_project, TELL_FOR_A_PERSON);
    else
        add_other_projects(&text, contributions, add_projects(&text, contributions));
    add_sites(&text, developer, as_of);
    add_employers(&text, json_get(developer, "affiliations"), facts.company);
    if (!skills.notable.count)
        add_list_sentence(&text, STR(" No work was observed for the skills claimed, which include "), &skills.claimed);
    buf_add(out, str_trim(buf_str(&text)));
    buf_free(&text);
}
