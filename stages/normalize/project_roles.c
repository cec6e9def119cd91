#include "normalize/project_roles.h"

#include "common/base/strset.h"
#include "normalize/role_tables.h"
#include "normalize/skills/pieces.h"

enum { LEAST_PROJECT_POINTS = 4, MOST_ROW_POINTS = 100, MOST_WORDS_PER_SIGN = 3 };

static const char *const SIGN_KINDS[] = {"skill", "says", "folder", "module", "lang", "publishes"};

typedef struct {
    RoleScope scope;
    int64_t points;
    const Skill *skill;
    VECTOR(uint32_t) signs;
    int64_t earned; /* by the repository being read */
} Row;

static struct {
    VECTOR(Row) rows;
    StrSet signs;          /* "kind:value", in lower case */
    VECTOR(bool) is_shown; /* by sign, for the repository being read */
    Pieces pieces;
    Buf key;
} table;

static Str sign_key(Str kind, Str value) {
    buf_set(&table.key, kind);
    buf_add_byte(&table.key, ':');
    buf_add_lower(&table.key, value);
    return buf_str(&table.key);
}

static uint32_t read_sign(const TableRow *row, Str sign) {
    const Str kind = str_before(sign, ':');
    Str value = str_from(sign, kind.length + 1);
    size_t known = 0;
    while (known < COUNT_OF(SIGN_KINDS) && !str_is(kind, SIGN_KINDS[known]))
        known++;
    if (known == COUNT_OF(SIGN_KINDS) || (str_is(kind, "skill") && !skill_with_id(value)) ||
        (str_is(kind, "lang") && !language_named(value)))
        table_die(row, "unknown sign '%.*s'", STR_ARG(sign));
    if (str_is(kind, "says")) {
        split_into_pieces(&table.pieces, value);
        value = buf_str(&table.pieces.letters);
    }
    return strset_add(&table.signs, sign_key(kind, value));
}

static void read_row(void *context, const TableRow *cells) {
    (void)context;
    Row row = {.scope = read_role_scope(cells, cells->cells[0], cells->cells[1])};
    if (!str_to_int(cells->cells[2], &row.points) || row.points < -MOST_ROW_POINTS || row.points > MOST_ROW_POINTS)
        table_die(cells, "the points must be a whole number from -%d to %d", MOST_ROW_POINTS, MOST_ROW_POINTS);
    row.skill = skill_with_id(cells->cells[4]);
    if (cells->cells[4].length && !row.skill)
        table_die(cells, "unknown skill '%.*s'", STR_ARG(cells->cells[4]));
    for (Str rest = cells->cells[3], sign; str_split(&rest, ',', &sign);)
        VECTOR_PUSH(row.signs, read_sign(cells, str_trim(sign)));
    VECTOR_PUSH(table.rows, row);
}

static void note_sign(Str kind, Str value) {
    const uint32_t sign = strset_find(&table.signs, sign_key(kind, value));
    if (sign != NO_ID)
        table.is_shown.items[sign] = true;
}

static void note_words(Str text) {
    split_into_pieces(&table.pieces, text);
    const size_t count = table.pieces.list.count;
    for (size_t first = 0; first < count; first++)
        for (size_t end = first + 1; end <= MIN(first + MOST_WORDS_PER_SIGN, count); end++)
            note_sign(STR("says"), joined_pieces(&table.pieces, first, end));
}

static void note_signs(const Json *repo, const bool *shows_skill) {
    table.is_shown.count = 0;
    VECTOR_COVER(table.is_shown, strset_count(&table.signs));
    for (uint32_t i = 0; i < skill_count(); i++)
        if (shows_skill[i])
            note_sign(STR("skill"), skill_at(i)->id);
    note_words(str_after_last(json_get_str(repo, "repo"), '/'));
    note_words(json_get_str(repo, "description"));
    JSON_EACH(folder, json_get(repo, "folders"))
        note_sign(STR("folder"), json_str(folder));
    JSON_EACH(module, json_get(repo, "modules")) {
        Str name = json_str(module);
        if (str_skip(&name, STR("file:")))
            note_sign(STR("module"), name);
        else
            note_sign(STR("publishes"), str_before(name, ':'));
    }
    JSON_EACH(use, json_get(repo, "uses")) {
        Str name = json_str(use);
        if (str_skip(&name, STR("lang:")))
            note_sign(STR("lang"), name);
    }
}

static bool speaks_for(const Row *row, uint32_t language) {
    return row->earned && row->scope.is_for_language[language];
}

static ProjectVerdict case_for(const JobRole *role, uint32_t language) {
    ProjectVerdict verdict = {role};
    VECTOR_EACH(row, table.rows) {
        if (row->scope.role != role || !speaks_for(row, language))
            continue;
        verdict.points += row->earned;
        if (!verdict.skill)
            verdict.skill = row->skill;
    }
    return verdict;
}

static ProjectVerdict best_case(uint32_t language) {
    ProjectVerdict best = {0};
    VECTOR_EACH(row, table.rows) {
        if (!speaks_for(row, language))
            continue;
        const ProjectVerdict verdict = case_for(row->scope.role, language);
        if (verdict.points >= LEAST_PROJECT_POINTS && verdict.points > best.points)
            best = verdict;
    }
    return best;
}

static const JobRole *main_role(const ProjectRoles *roles, const Json *repo) {
    ProjectVerdict best = {0};
    JSON_EACH(use, json_get(repo, "uses")) {
        Str name = json_str(use);
        if (!str_skip(&name, STR("lang:")))
            continue;
        const ProjectVerdict verdict = project_verdict_on(roles, language_named(name));
        if (verdict.points > best.points)
            best = verdict;
    }
    return best.role;
}

void project_roles_load(ProjectRoles *roles, const Json *repo, const bool *shows_skill) {
    if (!table.rows.count)
        table_read("project-roles", "role,languages,points,signs,skill", read_row, NULL);
    note_signs(repo, shows_skill);
    VECTOR_EACH(row, table.rows) {
        row->earned = 0;
        VECTOR_EACH(sign, row->signs)
            if (table.is_shown.items[*sign])
                row->earned += row->points;
    }
    roles->of_language.count = 0;
    for (uint32_t language = 0; language < language_count(); language++)
        VECTOR_PUSH(roles->of_language, best_case(language));
    roles->main = main_role(roles, repo);
}

ProjectVerdict project_verdict_on(const ProjectRoles *roles, const Language *language) {
    const bool is_known = language && language->index < roles->of_language.count;
    return is_known ? roles->of_language.items[language->index] : (ProjectVerdict){0};
}

void project_roles_free(ProjectRoles *roles) {
    VECTOR_FREE(roles->of_language);
    roles->main = NULL;
}
