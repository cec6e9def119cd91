#include "normalize/file_role.h"

#include "common/vocab/word_list.h"
#include "normalize/role_tables.h"

enum { ROLES_PER_COMMIT = 4 };
/* With this much of a commit in the product, its tests, manual and build files are part of making that change. */
enum { PRODUCT_PERCENT_THAT_LEADS = 20 };

typedef struct {
    RoleScope scope;
    bool is_sure;
} Rule;

typedef VECTOR(uint32_t) RuleNumbers;

static struct {
    VECTOR(Rule) rules;
    VECTOR(RuleNumbers) rules_of_skill;
    StrSet record_names;
    const JobRole *qa, *writer, *build, *backend, *frontend, *translator;
    const Skill *testing, *jupyter;
    const Language *notebook;
    Buf name;
} known;

static void add_skills(const TableRow *row, Str name) {
    const bool is_category = str_skip(&name, STR("category:"));
    if (!is_category && !skill_with_id(name))
        table_die(row, "unknown skill '%.*s'", STR_ARG(name));
    for (uint32_t i = 0; i < skill_count(); i++)
        if (str_equal(is_category ? skill_at(i)->category : skill_at(i)->id, name))
            VECTOR_PUSH(known.rules_of_skill.items[i], (uint32_t)known.rules.count);
}

static void read_rule(void *context, const TableRow *row) {
    (void)context;
    const bool is_sure = str_is(row->cells[0], "sure");
    if (!is_sure && !str_is(row->cells[0], "likely"))
        table_die(row, "the rank must be 'sure' or 'likely'");
    for (Str rest = row->cells[3], name; str_split(&rest, ',', &name);)
        add_skills(row, str_trim(name));
    VECTOR_PUSH(known.rules, (Rule){read_role_scope(row, row->cells[1], row->cells[2]), is_sure});
}

static void load(void) {
    if (known.rules.count)
        return;
    VECTOR_COVER(known.rules_of_skill, skill_count());
    table_read("file-roles", "rank,role,languages,skills", read_rule, NULL);
    word_list_load(&known.record_names, "path-words", "words", "record");
    known.qa = job_role_with_id(STR("qa"));
    known.writer = job_role_with_id(STR("writer"));
    known.build = job_role_with_id(STR("build"));
    known.backend = job_role_with_id(STR("backend"));
    known.frontend = job_role_with_id(STR("frontend"));
    known.translator = job_role_with_id(STR("translator"));
    known.testing = skill_with_id(STR("software-testing"));
    known.jupyter = skill_with_id(STR("jupyter"));
    known.notebook = language_named(STR("Jupyter Notebook"));
}

static const JobRole *role_by_rule(const Credits *credits, const Language *language, bool is_sure) {
    size_t earliest = known.rules.count;
    VECTOR_EACH(place, credits->in_file) {
        const Skill *skill = credits->credits.items[*place].skill;
        if (!skill)
            continue;
        VECTOR_EACH(number, known.rules_of_skill.items[skill->index]) {
            const Rule *rule = &known.rules.items[*number];
            if (rule->is_sure == is_sure && rule->scope.is_for_language[language->index])
                earliest = MIN(earliest, *number);
        }
    }
    return earliest < known.rules.count ? known.rules.items[earliest].scope.role : NULL;
}

/* For a tool's own file, such as a workflow. */
static const JobRole *role_by_category(const Credits *credits) {
    const JobRole *role = NULL;
    double surest = 0;
    VECTOR_EACH(place, credits->in_file) {
        const Credit *credit = &credits->credits.items[*place];
        if (credit->skill && credit->skill->role.length && credit->in_file > surest) {
            role = job_role_with_id(credit->skill->role);
            surest = credit->in_file;
        }
    }
    return role;
}

/* By the kind of file that it is, not by a word in its path. */
static bool is_file_of(const WeighedFile *file, const Skill *skill) {
    VECTOR_EACH(hit, file->meaning.hits)
        if ((hit->kind == HIT_FILE || hit->kind == HIT_PACKAGE) && hit->skill == skill->index)
            return true;
    return false;
}

/* A change log or a list of authors is nobody's job. */
static bool is_a_record(Str path) {
    for (Str part; str_split(&path, '/', &part);) {
        buf_clear(&known.name);
        buf_add_lower(&known.name, str_before(part, '.'));
        if (strset_has(&known.record_names, buf_str(&known.name)))
            return true;
    }
    return false;
}

/* Only JavaScript and its kin run at either end, so only for them does a folder tell which: C# in WebUI/ serves. */
static bool folder_tells(const JobRole *of_folder, const JobRole *of_language, const Language *language) {
    if (!of_folder || of_folder == known.qa)
        return false;
    if (of_folder == known.frontend || of_folder == known.backend)
        return of_language == known.frontend && language->kind == LANGUAGE_CODE;
    return true;
}

const JobRole *role_by_framework(const Credits *credits, const WeighedFile *file) {
    load();
    /* A notebook is listed under the language of its cells. */
    return role_by_rule(credits, is_file_of(file, known.jupyter) ? known.notebook : file->language.language, true);
}

static const JobRole *role_of_content(const Credits *credits, const RepoContext *repo, const WeighedFile *file) {
    const Language *language = file->language.language;
    const JobRole *of_language = job_role_with_id(file->language.role),
                  *of_folder = job_role_with_id(file->meaning.role);
    const JobRole *role = role_by_framework(credits, file);
    if (!role && file->meaning.is_settings)
        role = role_by_category(credits);
    if (!role && folder_tells(of_folder, of_language, language))
        role = of_folder;
    if (!role)
        role = project_verdict_on(&repo->roles, language).role;
    if (!role)
        role = role_by_rule(credits, language, false);
    if (!role)
        role = of_language;
    if (!role && language->kind == LANGUAGE_CODE)
        return job_role_with_id(STR("code"));
    return role || language->kind != LANGUAGE_DATA || !file->meaning.is_tool_file ? role : role_by_category(credits);
}

/* Choosing a project's libraries is part of writing it. */
static const JobRole *role_of_build_file(const RepoContext *repo, const WeighedFile *file) {
    const JobRole *role =
        file->is_manifest ? repo->roles.main : project_verdict_on(&repo->roles, file->language.language).role;
    return role ? role : known.build;
}

FileRole role_of_file(const Credits *credits, const RepoContext *repo, const WeighedFile *file) {
    load();
    const Language *language = file->language.language;
    const JobRole *of_language = job_role_with_id(file->language.role);
    if (file->is_translation)
        return (FileRole){known.translator};
    if (!language)
        return (FileRole){file->meaning.is_tool_file ? role_by_category(credits) : NULL};
    if (file->is_manifest || language->kind == LANGUAGE_BUILD)
        return (FileRole){of_language ? of_language : role_of_build_file(repo, file)};
    if (language->kind == LANGUAGE_PROSE && !of_language)
        return (FileRole){is_a_record(file->path) ? NULL : known.writer};
    const JobRole *role = role_of_content(credits, repo, file);
    const bool is_test =
        role == known.qa || str_equal(file->meaning.role, known.qa->id) || is_file_of(file, known.testing);
    return (FileRole){role, is_test};
}

void commit_roles_add(CommitRoles *roles, FileRole file, int64_t points) {
    const bool is_supporting = !file.role || job_role_is_supporting(file.role);
    if (file.is_test)
        tally_add(&roles->tested, is_supporting ? known.qa->id : file.role->id, points);
    else if (file.role)
        tally_add(is_supporting ? &roles->supporting : &roles->product, file.role->id, points);
}

/* The rest of the commit goes to the product's roles, in their proportions. */
static void share_out(Tally *product, int64_t whole) {
    const double growth = (double)whole / (double)product->total;
    VECTOR_EACH(entry, product->entries)
        entry->amount = (int64_t)((double)entry->amount * growth);
}

/* Most tests that come alone are still a developer's, so they count half as that and half as QA. */
static void keep_apart(CommitRoles *roles) {
    VECTOR_EACH(entry, roles->supporting.entries)
        tally_add(&roles->product, entry->name, entry->amount);
    VECTOR_EACH(entry, roles->tested.entries) {
        tally_add(&roles->product, entry->name, entry->amount / 2);
        tally_add(&roles->product, known.qa->id, entry->amount - entry->amount / 2);
    }
}

void commit_roles_write(Buf *out, CommitRoles *roles) {
    const int64_t product = roles->product.total, untested = product + roles->supporting.total;
    if (product && product * 100 >= untested * PRODUCT_PERCENT_THAT_LEADS)
        share_out(&roles->product, untested + roles->tested.total);
    else
        keep_apart(roles);
    tally_write(out, "roles", &roles->product, ROLES_PER_COMMIT);
    tally_clear(&roles->product);
    tally_clear(&roles->supporting);
    tally_clear(&roles->tested);
}

void commit_roles_free(CommitRoles *roles) {
    tally_free(&roles->product);
    tally_free(&roles->supporting);
    tally_free(&roles->tested);
}
