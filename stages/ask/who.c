/* Who knows some files or folders, and who should review a change to them. */
#include "ask/answer.h"
#include "ask/checkout.h"
#include "ask/codeowners.h"
#include "ask/diff.h"
#include "ask/questions.h"
#include "ask/reviewers.h"
#include "common/base/json_writer.h"
#include "common/present/wording.h"
#include "common/record/code_paths.h"
#include "common/record/report.h"

enum { USUAL_EXPERTS = 10, USUAL_REVIEWERS = 5 };

typedef struct {
    const char *database, *repo, *format, *limit, *author, *diff;
    bool wants_reviewers, wants_codeowners;
} WhoSettings;

typedef struct {
    Str repo, author;
    StrList paths;
} Question;

static bool has_any_path(Run *run, Str repo, const StrList *paths) {
    PlaceReader reader = place_reader_new(run, repo);
    bool found = false;
    VECTOR_EACH(path, *paths)
        found = found || (!is_top_folder(*path) && str_equal(find_place(&reader, *path).path, *path));
    sqlite3_finalize(reader.select);
    return found;
}

/* The run's only one, or the only one that has such paths. */
static Str guess_repo(Run *run, const StrList *repos, const StrList *paths) {
    if (!repos->count)
        die("%s: the run has no work by path, since it read no diffs from git", run->database.name);
    StrList found = {0};
    VECTOR_EACH(repo, *repos)
        if (repos->count == 1 || has_any_path(run, *repo, paths))
            VECTOR_PUSH(found, *repo);
    if (found.count != 1) {
        Buf names = {0};
        buf_add_some(&names, found.count ? &found : repos);
        die_usage("name the repository with --repo, or run this in its checkout; it could be %s", buf_c_string(&names));
    }
    const Str repo = found.items[0];
    VECTOR_FREE(found);
    return repo;
}

static Question read_question(Run *run, const WhoSettings *settings, const Arguments *operands) {
    StrList repos = run_list_repos(run);
    Question question = {settings->repo ? run_repo_named(&repos, str_of(settings->repo)) : NO_STR};
    Checkout checkout = checkout_find(&run->arena, &repos);
    if (settings->repo && !str_equal(question.repo, checkout.repo))
        checkout = (Checkout){0};
    Diff diff = settings->diff ? diff_read(&run->arena, settings->diff) : (Diff){0};
    question.paths = diff.paths;
    VECTOR_EACH(operand, *operands)
        VECTOR_PUSH(question.paths, checkout_resolve(&checkout, &run->arena, str_of(*operand)));
    if (!operands->count && !settings->diff)
        VECTOR_PUSH(question.paths,
                    settings->wants_codeowners ? TOP_FOLDER : checkout_resolve(&checkout, &run->arena, NO_STR));
    str_list_sort_unique(&question.paths);
    question.repo = str_or(question.repo, checkout.repo);
    if (!question.repo.length && question.paths.count)
        question.repo = guess_repo(run, &repos, &question.paths);
    question.author = str_or(str_of(settings->author), str_or(diff.author, checkout.user));
    VECTOR_FREE(repos);
    return question;
}

static void rank_experts(Candidates *candidates, PlaceReader *reader, const StrList *paths, size_t most) {
    StrList known = {0};
    VECTOR_EACH(path, *paths)
        VECTOR_PUSH(known, find_place(reader, *path).path);
    str_list_sort_unique(&known);
    VECTOR_EACH(path, known) {
        place_reader_start(reader, *path);
        for (PlaceWork work; place_reader_next(reader, *path, &work);) {
            work.reason.merit = 1 + work.strength;
            candidates_add(candidates, work.developer, work.strength, work.reason);
        }
    }
    candidates_rank(candidates);
    candidates->list.count = MIN(candidates->list.count, most);
    VECTOR_EACH(candidate, candidates->list)
        candidate_load(candidate, reader->run, reader->repo);
    VECTOR_FREE(known);
}

static void add_candidate(Answer *answer, const Candidate *candidate, Str repo) {
    Buf why = {0};
    buf_add_reasons(&why, candidate);
    Buf *row = answer_open_row(answer);
    json_write_str(row, "id", candidate->id);
    json_write_str(row, "name", candidate->person.name);
    json_write_real(row, "strength", candidate->weight, 2);
    json_write_str(row, "why", buf_str(&why));
    json_write_bool(row, "active", candidate->is_active);
    json_write_str(row, "status",
                   candidate->person.has_left ? STR("has left")
                   : candidate->is_active     ? STR("active")
                                              : STR("inactive"));
    json_put_day(row, "last_active", candidate->last_in_repo);
    json_put_str(row, "login", candidate->person.is_login_inferred ? NO_STR : candidate->person.login);
    json_write_str(row, "repo", repo);
    answer_add_row(answer);
    buf_free(&why);
}

static void introduce(Answer *answer, PlaceReader *reader, const Question *question, bool wants_reviewers) {
    StrList unknown = {0};
    Buf names = {0};
    buf_add_some(&names, &question->paths);
    answer_say(answer, STYLE_STRONG, "Who %s %s in %.*s", wants_reviewers ? "could review" : "knows",
               str_equal(buf_str(&names), TOP_FOLDER) ? "the code" : buf_c_string(&names), STR_ARG(question->repo));
    VECTOR_EACH(path, question->paths)
        if (!str_equal(find_place(reader, *path).path, *path))
            VECTOR_PUSH(unknown, *path);
    buf_clear(&names);
    buf_add_some(&names, &unknown);
    if (unknown.count)
        answer_say(answer, STYLE_CAUTION, "No work is known on %s, so the folder above answers instead.",
                   buf_c_string(&names));
    buf_free(&names);
    VECTOR_FREE(unknown);
}

static void list_people(Run *run, const WhoSettings *settings, const Question *question, size_t most) {
    static const AnswerColumn EXPERTS[] = {
        {"name", "Name"}, {"strength", "Strength"}, {"status", "Status"}, {"why", "Why"}, {0}};
    static const AnswerColumn REVIEWERS[] = {{"name", "Name"}, {"strength", "Weight"}, {"why", "Why"}, {0}};
    static const char *const KEYS_OF_A_ROW[] = {"id",     "name",        "strength", "why",  "active",
                                                "status", "last_active", "login",    "repo", NULL};
    Answer answer = answer_start(settings->format, KEYS_OF_A_ROW);
    PlaceReader reader = place_reader_new(run, question->repo);
    Candidates candidates = {0};
    StrList authors =
        settings->wants_reviewers && question->author.length ? run_find_people(run, question->author) : (StrList){0};
    if (!question->paths.count)
        warn("the diff is empty");
    else if (settings->wants_reviewers)
        rank_reviewers(&candidates, &reader, &question->paths, &authors, most);
    else
        rank_experts(&candidates, &reader, &question->paths, most);
    if (question->paths.count)
        introduce(&answer, &reader, question, settings->wants_reviewers);
    if (authors.count)
        answer_say(&answer, STYLE_FAINT, "The author, %.*s, is left out.",
                   STR_ARG(run_person(run, authors.items[0]).name));
    answer_table(&answer, settings->wants_reviewers ? REVIEWERS : EXPERTS, most);
    VECTOR_EACH(candidate, candidates.list)
        add_candidate(&answer, candidate, question->repo);
    if (question->paths.count && !candidates.list.count)
        warn("nobody else has been active in %.*s within a year of the run", STR_ARG(question->repo));
    answer_finish(&answer);
    candidates_free(&candidates);
    VECTOR_FREE(authors);
}

int answer_who(int argc, char **argv) {
    WhoSettings settings = {0};
    const Option options[] = {
        DATABASE_OPTION(&settings.database),
        {"repo", "NAME", "the repository, outside its checkout", .value = &settings.repo},
        {"limit", "N", "show the best N (10, or 5 reviewers); 0 shows all", 'n', .value = &settings.limit},
        {"reviewers", NULL, "suggest reviewers: active people, without the author", .flag = &settings.wants_reviewers},
        {"author", "PERSON", "an id, address, login or name (default: the patch's, else git's user.email)",
         .value = &settings.author},
        {"diff", "FILE", "take the paths from this diff or patch; - is standard input", .value = &settings.diff},
        {"codeowners", NULL, "draft a CODEOWNERS file instead", .flag = &settings.wants_codeowners},
        FORMAT_OPTION(&settings.format),
        {0},
    };
    const Command command = {
        "who", "[OPTION]... [PATH]...",
        "Ranks the people who know those files or folders, says why, and marks who is no longer active.\n"
        "In a checkout, paths start at the working directory; elsewhere, at the top of the repository.",
        "git diff | skillmill who --db ~/out --reviewers --diff -", options};
    Arguments operands = command_start(&command, argc, argv);
    if (settings.author && !settings.wants_reviewers)
        die_usage("--author goes with --reviewers");
    if (settings.wants_codeowners && (settings.wants_reviewers || settings.diff || settings.format))
        die_usage("--codeowners takes only folders, --db and --repo");
    const int64_t usual = settings.wants_reviewers ? USUAL_REVIEWERS : USUAL_EXPERTS;
    const int64_t limit = settings.limit ? number_of_option("-n", settings.limit, 0) : usual;
    Run run = run_open(settings.database);
    Question question = read_question(&run, &settings, &operands);
    if (settings.wants_codeowners)
        draft_codeowners(&run, question.repo, &question.paths);
    else
        list_people(&run, &settings, &question, limit ? (size_t)limit : SIZE_MAX);
    VECTOR_FREE(question.paths);
    VECTOR_FREE(operands);
    run_close(&run);
    return (int)report_finish();
}
