#include "normalize/work.h"

#include "common/base/json_writer.h"
#include "common/vocab/job_roles.h"
#include "common/vocab/weights.h"
#include "normalize/file_role.h"
#include "normalize/places.h"

#include <math.h>

enum { AREAS_PER_COMMIT = 3, WORDS_THAT_TELL_THE_KIND = 6 };

/* A word for light work counts only at the start, or as in "Fix typo". Further into a subject, "format" or "move"
 * mean other things. */
static bool is_better_kind(const WorkKind *kind, size_t word_number, const WorkKind *found) {
    const bool is_light_work = kind->weight < 1;
    if (!is_light_work)
        return !found;
    const bool follows_fix = word_number == 1 && found && str_is(found->id, "fix");
    return word_number == 0 || follows_fix;
}

/* "Update rake to v13.2" */
static bool moves_to_a_version(Str subject) {
    const size_t at = str_find(subject, STR(" to "));
    Str version = at == NOT_FOUND ? NO_STR : str_from(subject, at + strlen(" to "));
    str_skip(&version, STR("version "));
    str_skip(&version, STR("v"));
    version = str_before(version, ' ');
    return version.length && is_digit(version.data[0]) && str_find_byte(version, '.') != NOT_FOUND;
}

static const WorkKind *kind_of_subject(Weigher *weigher, Str subject) {
    /* In "parser: fix a crash" the word before the colon is an area, unless nothing after it tells. */
    const Str label = str_before(subject, ':');
    const Str parts[] = {label.length < subject.length && str_find_byte(label, ' ') == NOT_FOUND
                             ? str_from(subject, label.length)
                             : NO_STR,
                         subject};
    const WorkKind *found = NULL;
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        split_into_pieces(&weigher->subject_pieces, parts[part]);
        for (size_t i = 0; i < MIN(weigher->subject_pieces.list.count, (size_t)WORDS_THAT_TELL_THE_KIND); i++) {
            const WorkKind *kind = work_kind_of_word(joined_pieces(&weigher->subject_pieces, i, i + 1));
            if (kind && is_better_kind(kind, i, found))
                found = kind;
        }
        if (found)
            break;
    }
    return !found && moves_to_a_version(subject) ? work_kind_with_id(STR("upkeep")) : found;
}

static void note_found(Weigher *weigher, uint32_t skill) { weigher->found_in_commit.items[skill] = weigher->commit; }

static void note_found_in_names(Weigher *weigher, Meanings *meanings, const Json *names) {
    JSON_EACH(name, names) {
        const PackageMeaning package = meaning_of_package(meanings, json_str(name));
        VECTOR_EACH(hit, package.hits)
            note_found(weigher, hit->skill);
    }
}

static void note_found_skills(Weigher *weigher, Meanings *meanings) {
    VECTOR_COVER(weigher->found_in_commit, skill_count());
    weigher->noted_commit = weigher->commit;
    VECTOR_EACH(hit, weigher->subject_hits)
        if (!hit_is_weak(hit))
            note_found(weigher, hit->skill);
    for (size_t i = 0; i < MIN(weigher->files.count, (size_t)SWEEP_FILES); i++) {
        const WeighedFile *file = &weigher->files.items[i];
        VECTOR_EACH(hit, file->meaning.hits)
            if (!hit_is_weak(hit))
                note_found(weigher, hit->skill);
        VECTOR_EACH(hit, file->language.hits)
            note_found(weigher, hit->skill);
        note_found_in_names(weigher, meanings, file->imports);
        note_found_in_names(weigher, meanings, file->marks);
    }
}

/* An ordinary word counts if something else in the same commit found the skill. */
static bool is_found_otherwise(Weigher *weigher, Meanings *meanings, uint32_t skill) {
    if (weigher->noted_commit != weigher->commit)
        note_found_skills(weigher, meanings);
    return weigher->found_in_commit.items[skill] == weigher->commit;
}

/* A module that this commit's own paths name is the project's, even if it is gone from HEAD. */
static bool is_named_by_path(Str open_skill, Str path) {
    const Str name = str_from(open_skill, str_before(open_skill, ':').length + 1);
    for (Str part; str_split(&path, '/', &part);) {
        part = str_before(part, '.');
        size_t same = 0;
        while (part.length == name.length && same < name.length &&
               (to_lower(part.data[same]) == name.data[same] || (part.data[same] == '_' && name.data[same] == '-')))
            same++;
        if (same == name.length)
            return true;
    }
    return false;
}

static void credit_packages(Weigher *weigher, Meanings *meanings, const WeighedFile *file, const Json *names,
                            double sureness) {
    /* The more a file imports, the less it is about any one of them. */
    const double share = MIN(1, IMPORTS_AT_FULL_SURENESS / (double)MAX(1, json_count(names)));
    const double focus = sureness < BY_NEW_IMPORT ? share : sqrt(share);
    JSON_EACH(name, names) {
        const PackageMeaning package = meaning_of_package(meanings, json_str(name));
        if (!package.hits.count && !package.open_skill.length)
            continue;
        const Reason reason = {file->is_manifest ? "dependency" : "import",
                               str_from(json_str(name), str_before(json_str(name), ':').length + 1), file->path, NULL};
        const double of_package =
            focus * (package.is_standard && sureness < BY_NEW_IMPORT ? BY_OLD_STANDARD_IMPORT : sureness);
        VECTOR_EACH(hit, package.hits)
            credit_skill(&weigher->credits, skill_at(hit->skill), of_package, reason);
        if (package.open_skill.length &&
            (file->is_manifest || strset_has(&meanings->repo.own.dependencies, package.open_skill) ||
             !is_named_by_path(package.open_skill, file->path)))
            credit_open_skill(&weigher->credits, package.open_skill, of_package, reason);
    }
}

static void credit_marks(Weigher *weigher, Meanings *meanings, const WeighedFile *file) {
    const double focus = MIN(1, IMPORTS_AT_FULL_SURENESS / (double)MAX(1, json_count(file->marks)));
    JSON_EACH(item, file->marks) {
        const Str mark = json_str(item), name = str_from(mark, str_before(mark, ':').length + 1);
        const bool is_format = str_starts(mark, STR("format:"));
        const HitRange hits = meaning_of_package(meanings, mark).hits;
        VECTOR_EACH(hit, hits)
            credit_skill(&weigher->credits, skill_at(hit->skill), is_format ? BY_FILE : BY_PART * focus,
                         is_format ? (Reason){"contents of", .path = file->path} : (Reason){"uses", name, file->path});
    }
}

/* The product's own code and configuration, as opposed to its build, its CI and its manual. */
static bool is_of_the_product(const WeighedFile *file) {
    const Language *language = file->language.language;
    return language &&
           (language->kind == LANGUAGE_CODE || (language->kind == LANGUAGE_DATA && file->meaning.is_tool_file)) &&
           !file->is_manifest && !file->meaning.is_hidden && !str_is(file->meaning.role, "devops") &&
           !str_is(file->meaning.role, "writer");
}

/* Not where the file itself shows another job, as the Mac half of an iOS app does. */
static void credit_kind_of_project(Weigher *weigher, const Meanings *meanings, const WeighedFile *file) {
    const ProjectVerdict verdict = project_verdict_on(&meanings->repo.roles, file->language.language);
    if (!verdict.skill || !is_of_the_product(file))
        return;
    const JobRole *own = role_by_framework(&weigher->credits, file);
    if (!own || own == verdict.role || job_role_is_supporting(own))
        credit_skill(&weigher->credits, verdict.skill, BY_REPOSITORY_NAME,
                     (Reason){"what the repository is, for", .path = file->path});
}

static void credit_file(Weigher *weigher, Meanings *meanings, const WeighedFile *file) {
    const double by_word = is_prose_file(file) ? BY_WORD_OF_PROSE : BY_PATH_WORD;
    VECTOR_EACH(hit, file->meaning.hits)
        if (!hit_is_weak(hit) || is_found_otherwise(weigher, meanings, hit->skill))
            credit_skill(&weigher->credits, skill_at(hit->skill), hit->kind == HIT_FILE ? BY_FILE : by_word,
                         (Reason){hit->kind == HIT_FILE ? "file" : "path", .path = file->path});
    VECTOR_EACH(hit, file->language.hits)
        credit_skill(&weigher->credits, skill_at(hit->skill), BY_FILE, (Reason){"file", .path = file->path});
    if (is_of_the_product(file))
        VECTOR_EACH(skill, meanings->repo.named_skills)
            credit_skill(&weigher->credits, skill_at(*skill), BY_REPOSITORY_NAME,
                         (Reason){"the repository's name, for", .path = file->path});
    credit_marks(weigher, meanings, file);
    credit_packages(weigher, meanings, file, file->new_imports, BY_NEW_IMPORT);
    credit_packages(weigher, meanings, file, file->imports, file->is_new ? BY_NEW_IMPORT : BY_OLD_IMPORT);
    credit_kind_of_project(weigher, meanings, file);
}

static void credit_files(Weigher *weigher, Meanings *meanings, double points) {
    VECTOR_EACH(file, weigher->files) {
        const int64_t file_points = (int64_t)(points * file->share);
        const Language *language = file->language.language;
        credit_file(weigher, meanings, file);
        const FileRole role = role_of_file(&weigher->credits, &meanings->repo, file);
        credits_end_file(&weigher->credits, file->share);
        commit_roles_add(&weigher->roles, role, file_points);
        const bool is_product_code = language && language->kind == LANGUAGE_CODE && !role.is_test;
        tally_add(&weigher->areas, str_or(file->meaning.area, is_product_code ? file->meaning.module : NO_STR),
                  file_points);
        if (language && language->kind <= LANGUAGE_BUILD && !file->meaning.is_settings)
            tally_add(&weigher->languages, language->name, file->changed_lines);
    }
}

static void credit_subject(Weigher *weigher, Meanings *meanings) {
    const double sureness = has_only_prose(&weigher->files) ? BY_WORD_OF_PROSE : BY_SUBJECT;
    VECTOR_EACH(hit, weigher->subject_hits)
        if (!hit_is_weak(hit) || is_found_otherwise(weigher, meanings, hit->skill))
            credit_skill(&weigher->credits, skill_at(hit->skill), sureness,
                         (Reason){"subject mentions", .detail = hit->word});
    credits_end_whole(&weigher->credits);
}

/* A rebase keeps the author's date, the subject and the paths, even where it had to change the lines. */
static void write_origin(Buf *out, Weigher *weigher, const Json *activity, Str subject) {
    if (!weigher->files.count || !json_get(activity, "date"))
        return;
    uint64_t origin = str_hash(subject) * 3 + str_hash(json_get_str(activity, "date"));
    VECTOR_EACH(file, weigher->files)
        origin += str_hash(file->path) * 5;
    buf_clear(&weigher->text);
    buf_add_int(&weigher->text, (int64_t)(origin >> 16));
    json_write_str(out, "origin", buf_str(&weigher->text));
}

static void write_languages(Buf *out, Tally *languages) {
    const size_t mark = json_open_array(out, "languages");
    VECTOR_EACH(entry, languages->entries) {
        json_open_object(out, NULL);
        json_write_str(out, "name", entry->name);
        json_write_int(out, "lines", entry->amount);
        json_close_object(out);
    }
    json_close_or_drop(out, mark);
}

static bool earns_nothing(const Meanings *meanings, const Json *activity) {
    return json_get_int(activity, "parents") > 1 || json_get_flag(activity, "shallow") ||
           json_get_flag(activity, "built_site") ||
           strset_has(&meanings->repo.ignored_revisions, json_get_str(activity, "commit"));
}

void write_change_work(Buf *out, Weigher *weigher, Meanings *meanings, const Json *activity, Str subject) {
    const Json *files = json_get(activity, "files");
    /* Where parents are not told, the subject is all that marks a merge. */
    if (earns_nothing(meanings, activity) || (!files && (!subject.length || str_starts(subject, STR("Merge ")))))
        return;
    const WorkKind *kind = kind_of_subject(weigher, subject);
    const double size = weigh_files(meanings, files, subject, &weigher->files);
    const double points = POINTS_PER_UNIT * (files ? size : UNSEEN_CHANGE) * (kind ? kind->weight : 1);
    if (points <= 0)
        return;
    weigher->commit++;
    weigher->subject_hits.count = 0;
    if (!has_only_text(&weigher->files))
        detect_in_subject(subject, &weigher->subject_hits);
    confirm_by_repository(meanings, &weigher->subject_hits);
    credit_files(weigher, meanings, points);
    credit_subject(weigher, meanings);
    json_open_object(out, "work");
    json_write_int(out, "points", (int64_t)(points + 0.5));
    json_put_flag(out, "unseen", !files);
    if (kind)
        json_write_str(out, "kind", kind->id);
    write_origin(out, weigher, activity, subject);
    write_languages(out, &weigher->languages);
    credits_write(out, &weigher->credits, points);
    tally_write(out, "areas", &weigher->areas, AREAS_PER_COMMIT);
    commit_roles_write(out, &weigher->roles);
    describe_change(out, &weigher->describer, activity, subject, &weigher->files, points);
    write_places(out, &weigher->files, kind ? kind->weight : 1);
    json_close_object(out);
    credits_clear(&weigher->credits);
    tally_clear(&weigher->areas);
    tally_clear(&weigher->languages);
}

void write_tag_work(Buf *out, Weigher *weigher, const Json *tags) {
    if (!json_first(tags))
        return;
    JSON_EACH(tag, tags) {
        if (!json_str(tag).length)
            continue;
        buf_clear(&weigher->text);
        buf_add_tag_skill_id(&weigher->text, json_str(tag));
        const Skill *skill = skill_with_id(buf_str(&weigher->text));
        const Reason reason = {"tag", .detail = json_str(tag)};
        if (skill)
            credit_skill(&weigher->credits, skill, 1, reason);
        else
            credit_open_skill(&weigher->credits, buf_str(&weigher->text), 1, reason);
    }
    credits_end_file(&weigher->credits, 1);
    json_open_object(out, "work");
    json_write_int(out, "points", POINTS_PER_UNIT);
    credits_write(out, &weigher->credits, POINTS_PER_UNIT);
    json_close_object(out);
    credits_clear(&weigher->credits);
}

void weigher_free(Weigher *weigher) {
    VECTOR_FREE(weigher->files);
    VECTOR_FREE(weigher->subject_hits);
    VECTOR_FREE(weigher->found_in_commit);
    VECTOR_FREE(weigher->subject_pieces.list);
    buf_free(&weigher->subject_pieces.letters);
    credits_free(&weigher->credits);
    describer_free(&weigher->describer);
    tally_free(&weigher->areas);
    commit_roles_free(&weigher->roles);
    tally_free(&weigher->languages);
    buf_free(&weigher->text);
}
