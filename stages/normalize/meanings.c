#include "normalize/meanings.h"

#include "common/base/glob.h"
#include "common/vocab/job_roles.h"
#include "common/vocab/word_list.h"
#include "normalize/folders.h"

enum { MOST_KEPT = 200 * 1000 };

static HitRange keep_found(Meanings *meanings) {
    Hits *found = &meanings->found;
    Hit *kept = found->count ? memcpy(arena_allocate(&meanings->arena, found->count, sizeof *kept), found->items,
                                      found->count * sizeof *kept)
                             : NULL;
    const HitRange range = {kept, found->count};
    found->count = 0;
    return range;
}

static bool shows_one_of(const RepoContext *repo, Str skills) {
    for (Str id; str_split(&skills, ',', &id);)
        if (repo->shows_family.items[skill_with_id(str_trim(id))->index])
            return true;
    return false;
}

static bool shows_its_field(const RepoContext *repo, const Skill *skill) {
    return shows_one_of(repo, skill->parents) || shows_one_of(repo, skill->used_in);
}

void confirm_by_repository(const Meanings *meanings, Hits *hits) {
    const RepoContext *repo = &meanings->repo;
    if (!repo->shows_skill.count)
        return;
    VECTOR_EACH(hit, *hits)
        if (hit_is_weak(hit) && (repo->shows_skill.items[hit->skill] ||
                                 (hit->kind == HIT_FIELD_WORD && shows_its_field(repo, skill_at(hit->skill)))))
            hit->kind = HIT_WORD;
}

static bool is_settings_file(Buf *name, Str path) {
    static StrSet patterns;
    if (!strset_count(&patterns))
        word_list_load(&patterns, "path-words", "words", "settings");
    buf_clear(name);
    buf_add_lower(name, str_after_last(path, '/'));
    VECTOR_EACH(pattern, patterns.strings)
        if (glob_match(*pattern, buf_str(name)))
            return true;
    return false;
}

PathMeaning meaning_of_path(Meanings *meanings, Str path) {
    const uint32_t id = strset_add(&meanings->paths, path);
    if (id < meanings->of_paths.count)
        return meanings->of_paths.items[id];
    PathMeaning meaning = {.attribute = attribute_of_path(&meanings->repo, path),
                           .strings = strings_file_of(strset_at(&meanings->paths, id))};
    detect_in_path(path, &meanings->found);
    confirm_by_repository(meanings, &meanings->found);
    VECTOR_EACH(hit, meanings->found)
        meaning.is_tool_file |= hit->kind == HIT_FILE;
    meaning.hits = keep_found(meanings);
    const Str project = str_after_last(buf_str(&meanings->repo.name), '/');
    meaning.area = area_of_path(&meanings->arena, path, project);
    meaning.module = meaning.area.length ? NO_STR : str_copy(&meanings->arena, module_of_path(path, project));
    meaning.role = role_of_folders(path);
    meaning.is_hidden = str_starts(path, STR("."));
    meaning.is_settings = is_settings_file(&meanings->text, path);
    VECTOR_PUSH(meanings->of_paths, meaning);
    return meaning;
}

/* A project's own ray.py is not Ray, unless the project is. */
static void keep_named_skills(const RepoContext *repo, Hits *hits) {
    size_t kept = 0;
    VECTOR_EACH(hit, *hits) {
        bool is_named = false;
        VECTOR_EACH(skill, repo->named_skills)
            is_named |= *skill == hit->skill;
        if (is_named)
            hits->items[kept++] = *hit;
    }
    hits->count = kept;
}

PackageMeaning meaning_of_package(Meanings *meanings, Str package) {
    const uint32_t id = strset_add(&meanings->packages, package);
    if (id < meanings->of_packages.count)
        return meanings->of_packages.items[id];
    package = real_package_name(&meanings->repo.own, package);
    detect_in_package(package, &meanings->found);
    if (is_hidden_by_own_module(package, &meanings->repo.own))
        keep_named_skills(&meanings->repo, &meanings->found);
    buf_clear(&meanings->text);
    buf_add_open_skill(&meanings->text, package, &meanings->repo.own);
    /* A package that a curated skill is named for, or a namespace that one covers, needs no open skill beside it. */
    const Str open_skill = buf_str(&meanings->text);
    const Skill *namesake = skill_named(str_after_last(str_after_last(open_skill, ':'), '/'));
    bool is_curated = meanings->found.count && is_namespace(open_skill, &meanings->repo.own);
    VECTOR_EACH(hit, meanings->found)
        is_curated |= namesake && hit->skill == namesake->index;
    const PackageMeaning meaning = {keep_found(meanings), is_curated ? NO_STR : str_copy(&meanings->arena, open_skill),
                                    is_standard_module(package)};
    VECTOR_PUSH(meanings->of_packages, meaning);
    return meaning;
}

LanguageMeaning meaning_of_language(Meanings *meanings, Str name) {
    const uint32_t id = strset_add(&meanings->languages, name);
    if (id < meanings->of_languages.count)
        return meanings->of_languages.items[id];
    detect_in_language(name, &meanings->found);
    const LanguageMeaning meaning = {keep_found(meanings), language_named(name), job_role_of_language(name)};
    VECTOR_PUSH(meanings->of_languages, meaning);
    return meaning;
}

static void forget(Meanings *meanings) {
    strset_free(&meanings->paths);
    strset_free(&meanings->packages);
    strset_free(&meanings->languages);
    strset_free(&meanings->identities);
    VECTOR_FREE(meanings->of_identities);
    VECTOR_FREE(meanings->of_paths);
    VECTOR_FREE(meanings->of_packages);
    VECTOR_FREE(meanings->of_languages);
    arena_free(&meanings->arena);
}

void meanings_trim(Meanings *meanings) {
    if (meanings->of_paths.count + meanings->of_packages.count + meanings->of_languages.count > MOST_KEPT ||
        meanings->of_identities.count > MOST_KEPT / 4)
        forget(meanings);
}

void meanings_free(Meanings *meanings) {
    forget(meanings);
    repo_context_free(&meanings->repo);
    VECTOR_FREE(meanings->found);
    buf_free(&meanings->text);
}
