/* JSON Resume, with the field names of version 1.0 and the older ones. */
#include "common/vocab/skills.h"
#include "extract/accounts.h"
#include "extract/json_file.h"
#include "extract/loose_date.h"

typedef struct {
    const Item *item;
    Person person;
} Resume;

/* People write a year or a grade as a number, too. */
static Str text_of(const Json *value) {
    return json_is(value, JSON_KIND_NUMBER) ? json_source(value) : json_str(value);
}

static Str field(Resume *resume, const Json *object, const char *key, const char *old_key) {
    const Str text = text_of(json_get(object, key));
    return person_keep(&resume->person, text.length || !old_key ? text : text_of(json_get(object, old_key)));
}

static LooseDate date_at(Resume *resume, const Json *object, const char *key) {
    const Str text = field(resume, object, key, NULL);
    const LooseDate date = loose_date(text, ORDER_UNKNOWN);
    if (date_fault(date))
        reject(resume->item->place, json_source(object), "'%s' is left out: '%.*s' %s; write it as YYYY-MM-DD", key,
               STR_ARG(str_head(text, 80)), date_fault(date));
    return date;
}

static void read_period(Resume *resume, const Json *entry, Str *start, Str *end) {
    const LooseDate start_date = date_at(resume, entry, "startDate");
    person_keep_period(&resume->person, start_date, date_at(resume, entry, "endDate"), start, end);
}

static void read_profile(Resume *resume, const Json *profile) {
    Person *person = &resume->person;
    const Str network = field(resume, profile, "network", NULL), user = field(resume, profile, "username", NULL),
              url = field(resume, profile, "url", NULL);
    const bool url_has_path = web_address(url).path.length;
    if (str_equal_any_case(network, STR("github")) || (!network.length && github_login_of_url(url).length)) {
        if (!person_add_github(person, str_or(github_login_of_url(url), user)) && url_has_path)
            person_add_link(person, url);
    } else if (str_equal_any_case(network, STR("linkedin"))) {
        person_add_linkedin(person, url_has_path ? url : user);
    } else if (url_has_path || (url.length && !user.length)) { /* A service's front page is nobody's address. */
        person_add_link(person, url);
    }
}

static void read_basics(Resume *resume, const Json *basics) {
    Person *person = &resume->person;
    person->actor.name = field(resume, basics, "name", NULL);
    person->headline = field(resume, basics, "label", NULL);
    person->bio = field(resume, basics, "summary", NULL);
    const Str email = field(resume, basics, "email", NULL);
    if (email.length && !person_add_email(person, email))
        reject(resume->item->place, email, "'email' is left out: '%.*s' is not an address",
               STR_ARG(str_head(email, 80)));
    person_add_link(person, field(resume, basics, "url", "website"));
    const Json *place = json_get(basics, "location");
    const Str town = person_join(person, json_get_str(place, "city"), ", ", json_get_str(place, "region"));
    person->location =
        person_join(person, str_or(json_str(place), town), ", ", field(resume, place, "countryCode", "country"));
    JSON_EACH(profile, json_get(basics, "profiles"))
        read_profile(resume, profile);
}

static void read_career(Resume *resume, const Json *json) {
    JSON_EACH(job, json_get(json, "work")) {
        Position position = {.company = field(resume, job, "name", "company"),
                             .title = field(resume, job, "position", NULL)};
        read_period(resume, job, &position.start, &position.end);
        VECTOR_PUSH(resume->person.positions, position);
    }
    JSON_EACH(study, json_get(json, "education")) {
        Education education = {.school = field(resume, study, "institution", NULL),
                               .degree = field(resume, study, "studyType", NULL),
                               .field = field(resume, study, "area", NULL),
                               .gpa = gpa_of(field(resume, study, "score", "gpa"))};
        read_period(resume, study, &education.start, &education.end);
        VECTOR_PUSH(resume->person.education, education);
    }
}

static void read_abilities(Resume *resume, const Json *json) {
    Person *person = &resume->person;
    JSON_EACH(skill, json_get(json, "skills")) {
        const Str name = str_or(json_str(skill), json_get_str(skill, "name"));
        /* Above keywords the name is often a mere heading, such as "Tools". */
        if (!json_first(json_get(skill, "keywords")) || skill_named(name))
            person_add_skill(person, name, 0);
        JSON_EACH(keyword, json_get(skill, "keywords"))
            person_add_skill(person, json_str(keyword), 0);
    }
    JSON_EACH(language, json_get(json, "languages"))
        person_add(person, &person->spoken_languages,
                   str_or(json_str(language), field(resume, language, "language", "name")));
}

static void check_sections(const Item *item) {
    static const char *const LISTS[] = {"work", "education", "skills", "languages", "basics.profiles"};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        const Json *section = json_path(item->json, LISTS[i]);
        if (section && section->kind != JSON_KIND_ARRAY)
            reject(item->place, json_source(section), "'%s' is left out: it must be a list", LISTS[i]);
    }
}

static bool read_resume(const Item *item) {
    Resume resume = {item, {.source = "jsonresume"}};
    check_sections(item);
    read_basics(&resume, json_get(item->json, "basics"));
    read_career(&resume, item->json);
    read_abilities(&resume, item->json);
    resume.person.date =
        person_keep_date(&resume.person, date_at(&resume, json_get(item->json, "meta"), "lastModified"));
    if (identity_is_empty(&resume.person.actor))
        reject_item(item, "the resume names nobody: 'basics' has no name, address or account");
    else
        person_write(&resume.person);
    person_free(&resume.person);
    return true;
}

static bool is_resume(const Json *json) {
    return json_is(json_get(json, "basics"), JSON_KIND_OBJECT) ||
           (json_first(json_get(json, "work")) && json_get(json, "education"));
}

const Source RESUME_SOURCE = {.name = "jsonresume",
                              .recognise_file = looks_like_json,
                              .read_file = read_json_file,
                              .recognise_item = is_resume,
                              .read_item = read_resume,
                              .is_never_nested = true};
