#include "dedupe/link/key_writer.h"

#include "common/base/text.h"

enum { MOST_REPOS_WITH_KEYS = 64 };

uint64_t combine(uint64_t a, uint64_t b) { return str_hash((Str){(const char *)(uint64_t[]){a, b}, 2 * sizeof a}); }

void put_key(const Writer *writer, Round round, Rule rule, Scope scope, uint64_t hash, bool is_guess) {
    Spool *spool = &writer->files->spools[round][rule];
    RuleKey key;
    memset(&key, 0, sizeof key);
    /* A bot's keys are kept apart from people's, so that it never joins one. An account is the exception: a person
     * whom the name rules take for a bot under one name is still the owner of their account. */
    const bool is_account_rule = rule == RULE_GITHUB_ID || rule == RULE_ACCOUNT || rule == RULE_LOGIN;
    const bool is_kept_apart = writer->alias->is_bot && (!is_account_rule || writer->alias->is_declared_bot);
    key.hash = (round == WITHIN_HOME ? combine(hash, writer->alias->home->owner) : hash) + is_kept_apart;
    key.alias = writer->alias->index;
    key.is_guess = is_guess;
    key.is_veto = writer->writes_vetoes;
    key.is_local = scope == IN_PROJECT;
    if (!spool->output)
        *spool = spool_new();
    output_write(spool->output, (Str){(const char *)&key, sizeof key});
}

void put_hash(const Writer *writer, Rule rule, uint64_t hash, bool is_guess) {
    for (Round round = 0; round < ROUND_COUNT; round++)
        put_key(writer, round, rule, EVERYWHERE, hash, is_guess);
}

/* Aliases of different homes meet only in a repository where both have worked: not in a fork, and not through a
 * trailer, unless trailers are all that is known of one outside forks. */
static bool may_meet_others_in(const Home *home, const HomeRepo *repo) {
    const bool is_only_a_hint = repo->use.is_contested && !repo->use.mentions;
    const bool has_no_work = home->is_mention || home->is_in_fork || home->owner == NO_HOME;
    return !repo->use.in_fork && (repo->use.activities || is_only_a_hint || has_no_work);
}

void put_in_repo(const Writer *writer, Rule rule, const HomeRepo *repo, uint64_t hash, bool is_guess) {
    if (may_meet_others_in(writer->alias->home, repo))
        put_key(writer, BETWEEN_HOMES, rule, IN_PROJECT, combine(hash, str_hash(repo->use.repo)), is_guess);
}

void put_local(const Writer *writer, Rule rule, uint64_t hash, bool is_guess) {
    size_t at_home = 0, elsewhere = 0;
    VECTOR_EACH(repo, writer->alias->home->repos) {
        size_t *count = repo->is_home ? &at_home : &elsewhere;
        if (++*count > MOST_REPOS_WITH_KEYS)
            continue;
        if (repo->is_home)
            put_key(writer, WITHIN_HOME, rule, IN_PROJECT, combine(hash, str_hash(repo->use.project)), is_guess);
        put_in_repo(writer, rule, repo, hash, is_guess);
    }
}

uint64_t name_hash(const Writer *writer, Str first, Str second) {
    Buf *key = &writer->files->name_key;
    buf_clear(key);
    text_add_squashed(key, first);
    text_add_squashed(key, second);
    return str_hash(buf_str(key));
}
