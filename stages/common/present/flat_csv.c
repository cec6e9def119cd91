#include "common/present/flat_csv.h"

#include "common/present/csv_writer.h"
#include "common/present/wording.h"

enum { SKILLS_LISTED = 20 };

static const char BETWEEN[] = "; ";

static void add_login(Buf *cell, const Json *profile) { buf_add(cell, profile_login(profile)); }

static void add_address(Buf *cell, const Json *profile) {
    JSON_EACH(alias, json_get(profile, "aliases"))
        if (!cell->length)
            buf_add(cell, json_get_str(alias, "email"));
}

static void add_observed_skills(Buf *cell, const Json *profile) {
    size_t listed = 0;
    JSON_EACH(skill, json_get(profile, "skills")) {
        if (skill_is_claimed(skill) || listed++ >= SKILLS_LISTED)
            continue;
        buf_add_item(cell, BETWEEN, json_get_str(skill, "name"));
        buf_add(cell, STR(" ("));
        buf_add_int(cell, json_get_int(skill, "score"));
        buf_add(cell, json_get_flag(skill, "thin") ? STR(", thin)") : STR(")"));
    }
}

static void add_claimed_skills(Buf *cell, const Json *profile) {
    JSON_EACH(skill, json_get(profile, "skills"))
        if (skill_is_claimed(skill))
            buf_add_item(cell, BETWEEN, json_get_str(skill, "name"));
}

static void add_education(Buf *cell, const Json *profile) {
    JSON_EACH(entry, json_get(profile, "education")) {
        if (cell->length)
            buf_add(cell, str_of(BETWEEN));
        buf_add_degree(cell, entry);
    }
}

/* A cell is the value at `path`, the items of the list there (or their `member`), or what `add` makes. */
static const struct {
    const char *name, *path, *member;
    void (*add)(Buf *cell, const Json *profile);
} COLUMNS[] = {
    {"id", "id"},
    {"name", "name"},
    {"email", .add = add_address},
    {"login", .add = add_login},
    {"headline", "headline"},
    {"title", "title"},
    {"company", "company"},
    {"location", .add = buf_add_place},
    {"country_code", "location.country_code"},
    {"roles", "roles"},
    {"badges", "badges", "id"},
    {"skills", .add = add_observed_skills},
    {"claimed_skills", .add = add_claimed_skills},
    {"languages", "languages", "name"},
    {"years_coding", "years_coding"},
    {"years_employed", "years_employed"},
    {"commits", "commits"},
    {"first_active", "first_active"},
    {"last_active", "last_active"},
    {"repositories", "contributions", "repo"},
    {"education", .add = add_education},
    {"spoken_languages", "spoken_languages"},
    {"stackoverflow_reputation", "stackoverflow.reputation"},
    {"links", "links"},
    {"summary", "summary"},
    {"as_of", "as_of"},
};

void flat_csv_add_header(Buf *out) {
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++)
        buf_format(out, "%s%s", i ? "," : "", COLUMNS[i].name);
}

void flat_csv_add_row(Buf *out, const Json *profile) {
    Buf cell = {0};
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        const Json *value = COLUMNS[i].path ? json_path(profile, COLUMNS[i].path) : NULL;
        buf_set(&cell, json_str(value));
        buf_add_items(&cell, BETWEEN, value, COLUMNS[i].member);
        if (COLUMNS[i].add)
            COLUMNS[i].add(&cell, profile);
        if (i)
            buf_add_byte(out, ',');
        if (json_is(value, JSON_KIND_NUMBER))
            buf_add(out, json_source(value));
        else
            csv_add_text(out, buf_str(&cell));
    }
    buf_free(&cell);
}
