/* The holders of a repository's paths, and the numbered people behind them. People owns its memory; zero-initialise
 * it. */
#ifndef SKILLMILL_ASK_HOLDERS_H
#define SKILLMILL_ASK_HOLDERS_H

#include "ask/run.h"
#include "common/present/code_map.h"

/* Everyone in the run, numbered in the order of their ids. */
typedef struct {
    StrSet ids;
    VECTOR(bool) is_active; /* anywhere, by number */
    VECTOR(bool) has_left;
} People;

People people_load(Run *run);
void people_free(People *people);
/* Judged. A holder is active by their work in that repository. */
CodeMap load_code_map(Run *run, const People *people, Str repo);

#endif
