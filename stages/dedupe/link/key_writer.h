/* Writes one alias's keys to the files of the rounds in which they hold. */
#ifndef SKILLMILL_DEDUPE_LINK_KEY_WRITER_H
#define SKILLMILL_DEDUPE_LINK_KEY_WRITER_H

#include "dedupe/link/keys.h"

typedef enum { EVERYWHERE, IN_PROJECT } Scope;

typedef struct {
    KeyFiles *files;
    const AliasFacts *alias;
    bool writes_vetoes;
} Writer;

uint64_t combine(uint64_t a, uint64_t b);
/* Both parts run together, as in a handle. */
uint64_t name_hash(const Writer *writer, Str first, Str second);

void put_key(const Writer *writer, Round round, Rule rule, Scope scope, uint64_t hash, bool is_guess);
/* A key that holds everywhere. */
void put_hash(const Writer *writer, Rule rule, uint64_t hash, bool is_guess);
/* A key that holds only among those who share a project. */
void put_local(const Writer *writer, Rule rule, uint64_t hash, bool is_guess);
/* A key for meeting the aliases of other homes in that repository. */
void put_in_repo(const Writer *writer, Rule rule, const HomeRepo *repo, uint64_t hash, bool is_guess);

#endif
