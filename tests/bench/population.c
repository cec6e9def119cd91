/* Writes an invented population as extract's records: population DEVELOPERS [SEED].
 * It has ten activities a developer. Activity and team sizes are heavy-tailed, people commit under several aliases,
 * popular names are shared, forks repeat commits, and one account has a tenth of all events.
 * A person is a function of their number, so nothing is held in memory. */
#include "common/base/date.h"
#include "common/base/diagnostics.h"
#include "common/base/json_writer.h"
#include "common/record/report.h"

#include <math.h>

enum { ACTIVITIES_EACH = 9, MOST_ACTIVITIES = 20000, LARGEST_TEAM = 5000, FORKED_COMMITS = 20, BUSY_REPOS = 50 };
enum { FIRST_SECOND = 1420070400, SPAN_SECONDS = 10 * 365 * SECONDS_PER_DAY };

static const char *const SYLLABLES[] = {"ba", "den", "fi", "gor", "ha", "jun", "ka", "lo", "mi", "nor", "pa",  "quin",
                                        "ra", "sel", "ti", "ul",  "va", "wen", "xi", "yo", "zu", "bri", "cas", "dro"};
static const char *const VERBS[] = {"Fix", "Add", "Remove", "Document", "Test", "Speed up", "Rework", "Update"};
static const char *const THINGS[] = {"parser", "cache", "scheduler", "login", "exporter", "index", "queue", "router"};
static const char *const PLACES[] = {"Lyon, France", "Austin, TX", "Bengaluru", "Berlin", "Lagos, Nigeria", "Remote"};

typedef struct {
    const char *language, *extension, *imports;
} Stack;

static const Stack STACKS[] = {
    {"JavaScript", "js", "[\"npm:react\",\"npm:express\"]"},
    {"Python", "py", "[\"pypi:numpy\",\"pypi:torch\"]"},
    {"TypeScript", "ts", "[\"npm:vue\",\"npm:jest\"]"},
    {"Java", "java", "[\"maven:org.springframework\"]"},
    {"Go", "go", "[\"go:k8s.io/client-go\"]"},
    {"C++", "cc", "[\"c:vector\",\"c:llvm/ADT\"]"},
    {"Rust", "rs", "[\"cargo:tokio\",\"cargo:serde\"]"},
};

typedef uint64_t Random;

typedef struct {
    uint64_t seed, developers, activities;
    Buf record, text, name, login;
} Population;

typedef struct {
    uint64_t number;
    bool is_fork;
} Repository;

/* SplitMix64. */
static uint64_t next(Random *random) {
    uint64_t value = *random += 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

static Random random_for(const Population *population, char kind, uint64_t number) {
    Random random = population->seed << 48 ^ (uint64_t)kind << 40 ^ number;
    return next(&random);
}

static uint64_t below(Random *random, uint64_t limit) { return next(random) % limit; }

/* Small numbers come far more often. */
static uint64_t skewed(Random *random, uint64_t limit) { return below(random, below(random, limit) + 1); }

static uint64_t pareto(Random *random, double shape, uint64_t most) {
    const double value = pow((double)(below(random, 1U << 30) + 1) / (1U << 30), -1 / shape);
    return (uint64_t)MIN(value, (double)most);
}

static void add_word(Buf *out, uint64_t number, int syllables) {
    const size_t start = out->length;
    for (; syllables--; number /= COUNT_OF(SYLLABLES))
        buf_add(out, str_of(SYLLABLES[number % COUNT_OF(SYLLABLES)]));
    out->data[start] = (char)(out->data[start] - 'a' + 'A');
}

static void name_developer(Population *population, uint64_t developer) {
    Random random = random_for(population, 'p', developer);
    population->name.length = population->login.length = 0;
    add_word(&population->name, skewed(&random, 500), 2);
    buf_add_lower(&population->login, buf_str(&population->name));
    buf_add_int(&population->login, (int64_t)developer);
    buf_add_byte(&population->name, ' ');
    add_word(&population->name, skewed(&random, 13000), 3);
}

__attribute__((format(printf, 3, 4))) static void put(Population *population, const char *key, const char *format,
                                                      ...) {
    va_list arguments;
    va_start(arguments, format);
    buf_clear(&population->text);
    buf_format_list(&population->text, format, arguments);
    va_end(arguments);
    json_write_str(&population->record, key, buf_str(&population->text));
}

typedef enum { AS_ACCOUNT, AT_GITHUB, AT_HOME, AT_WORK } Guise;

static void put_actor(Population *population, uint64_t developer, Guise guise) {
    name_developer(population, developer);
    const Str login = buf_str(&population->login);
    json_open_object(&population->record, "actor");
    if (guise == AS_ACCOUNT) {
        json_write_str(&population->record, "login", login);
        json_write_int(&population->record, "github_id", (int64_t)developer + 1);
    } else {
        json_write_str(&population->record, "name", buf_str(&population->name));
    }
    if (guise == AT_GITHUB)
        put(population, "email", "%lld+%.*s@users.noreply.github.com", (long long)developer + 1, STR_ARG(login));
    else if (guise == AT_HOME)
        put(population, "email", "%.*s@mail.example", STR_ARG(login));
    else if (guise == AT_WORK)
        put(population, "email", "%.*s@firm%d.example", STR_ARG(login), (int)(developer % 997));
    json_close_object(&population->record);
}

static void put_repo(Population *population, const char *key, Repository repository) {
    put(population, key, "%s%llu/%s", repository.is_fork ? "fork" : "team", (unsigned long long)repository.number,
        THINGS[repository.number % COUNT_OF(THINGS)]);
}

static void end_record(Population *population) {
    json_close_object(&population->record);
    emit_record(buf_str(&population->record));
}

static void open_record(Population *population, const char *type, const char *source, Random *random) {
    json_open_record(&population->record, type);
    json_write_str(&population->record, "source", str_of(source));
    buf_clear(&population->text);
    buf_add_moment(&population->text, (Moment){.seconds = FIRST_SECOND + (int64_t)below(random, SPAN_SECONDS)});
    json_write_str(&population->record, "date", buf_str(&population->text));
}

static void put_hash(Population *population, const char *key, Random *random, size_t bytes) {
    const uint64_t words[] = {next(random), next(random), next(random)};
    buf_clear(&population->text);
    buf_add_hex(&population->text, words, bytes);
    json_write_str(&population->record, key, buf_str(&population->text));
}

static void put_commit(Population *population, Repository repository, Random *random) {
    Buf *record = &population->record;
    Random of_repository = random_for(population, 's', repository.number);
    const Stack *stack = &STACKS[skewed(&of_repository, COUNT_OF(STACKS))];
    put_hash(population, "commit", random, 20);
    put_hash(population, "patch", random, 8);
    json_open_array(record, "files");
    for (uint64_t files = pareto(random, 1.5, 30); files--;) {
        json_open_object(record, NULL);
        const char *folder = THINGS[below(random, COUNT_OF(THINGS))];
        put(population, "path", "src/%s/part%d.%s", folder, (int)below(random, 40), stack->extension);
        json_write_str(record, "language", str_of(stack->language));
        json_write_int(record, "added", (int64_t)pareto(random, 0.6, 2000));
        json_write_int(record, "deleted", (int64_t)below(random, 10));
        json_write_source(record, "imports", str_of(stack->imports));
        json_close_object(record);
    }
    json_close_array(record);
}

static void open_activity(Population *population, const char *role, Repository repository, Random *random) {
    open_record(population, "activity", strcmp(role, "author") ? "gharchive" : "git", random);
    json_write_str(&population->record, "role", str_of(role));
    put_repo(population, "repo", repository);
    population->activities++;
}

/* A third of the people use more than one address. */
static Guise guise_in_commit(uint64_t developer, Random *random) {
    return (Guise)(AT_GITHUB + (developer / 3 + (developer % 3 ? 0 : below(random, 2))) % 3);
}

/* `random` is a copy, so that a fork can be given the same one. Forks hold only commits. */
static void write_activity(Population *population, Repository repository, uint64_t developer, Random random) {
    const uint64_t kind = below(&random, 10);
    const bool is_commit = kind < 7 || developer % 3 == 1;
    if (repository.is_fork && !is_commit)
        return;
    open_activity(population, is_commit ? "author" : kind == 7 ? "review" : "pull", repository, &random);
    put_actor(population, developer, is_commit ? guise_in_commit(developer, &random) : AS_ACCOUNT);
    const char *verb = VERBS[below(&random, COUNT_OF(VERBS))];
    put(population, "subject", "%s the %s", verb, THINGS[below(&random, COUNT_OF(THINGS))]);
    if (is_commit)
        put_commit(population, repository, &random);
    else
        json_write_int(&population->record, "pull", (int64_t)pareto(&random, 0.2, 1U << 30));
    end_record(population);
}

static void write_repo(Population *population, Repository repository) {
    Random random = random_for(population, 'r', repository.number);
    open_record(population, "repo", "git", &random);
    put_repo(population, "repo", repository);
    if (repository.is_fork)
        put_repo(population, "parent", (Repository){repository.number});
    put(population, "description", "A small %s that stays out of the way", THINGS[below(&random, COUNT_OF(THINGS))]);
    json_open_array(&population->record, "roots");
    put_hash(population, NULL, &random, 20);
    json_close_array(&population->record);
    end_record(population);
}

static void write_person(Population *population, uint64_t developer, Random *random) {
    open_record(population, "person", "github", random);
    put_actor(population, developer, AS_ACCOUNT);
    put(population, "company", "Firm %d", (int)(developer % 997));
    json_write_str(&population->record, "location", str_of(PLACES[skewed(random, COUNT_OF(PLACES))]));
    end_record(population);
}

static void write_member(Population *population, Repository repository, uint64_t developer) {
    Random random = random_for(population, 'a', developer);
    const uint64_t count = 1 + pareto(&random, 1.15, MOST_ACTIVITIES);
    for (uint64_t i = 0; i < (repository.is_fork ? MIN(count, FORKED_COMMITS) : count); i++)
        write_activity(population, repository, developer, next(&random));
    if (!repository.is_fork && developer % 10 == 0)
        write_person(population, developer, &random);
}

/* Its members are the developers from `first` to `end`. Guests from anywhere make up the population's average. */
static void write_team(Population *population, uint64_t first, uint64_t end, Random *random) {
    const Repository repository = {first}, fork = {first, true};
    write_repo(population, repository);
    for (uint64_t developer = first; developer < end; developer++)
        write_member(population, repository, developer);
    while (population->activities < end * ACTIVITIES_EACH) {
        const uint64_t guest = below(random, population->developers);
        for (uint64_t count = pareto(random, 1.2, 50) + 2; count--;)
            write_activity(population, repository, guest, next(random));
    }
    if (below(random, 10))
        return;
    write_repo(population, fork);
    for (uint64_t developer = first; developer < end; developer++)
        write_member(population, fork, developer);
}

static void write_busy_account(Population *population, Random *random) {
    for (uint64_t i = 0; i < population->developers; i++) {
        open_activity(population, "push", (Repository){below(random, BUSY_REPOS)}, random);
        put_actor(population, 0, AS_ACCOUNT);
        put(population, "event", "push:%llu", (unsigned long long)i);
        end_record(population);
    }
}

int main(int argc, char **argv) {
    int64_t developers = 0, seed = 1;
    if (argc < 2 || !str_to_int(str_of(argv[1]), &developers) || developers < 1 ||
        (argc > 2 && !str_to_int(str_of(argv[2]), &seed)))
        die("usage: population DEVELOPERS [SEED]");
    Population population = {(uint64_t)seed, (uint64_t)developers};
    Random random = random_for(&population, 't', 0);
    for (uint64_t first = 0, end; first < population.developers; first = end) {
        end = first + pareto(&random, 1.1, LARGEST_TEAM);
        end = MIN(end, population.developers);
        write_team(&population, first, end, &random);
    }
    write_busy_account(&population, &random);
    buf_free(&population.record);
    buf_free(&population.text);
    buf_free(&population.name);
    buf_free(&population.login);
    return (int)report_finish();
}
