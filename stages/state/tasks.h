/* The tasks of `state`, each with the operands that its --help names. A failure ends the program. */
#ifndef SKILLMILL_STATE_TASKS_H
#define SKILLMILL_STATE_TASKS_H

#include <stddef.h>

/* Counts the records and rejects as extract would, and sets the counter "cached" to 1 if there is a sound cache. */
void replay_cache(const char *const *operands, size_t count);
/* Reads OLD/digests and NEW/ledger.ndjson, writes NEW/digests, prints the changes, and counts each kind. */
void list_changes(const char *const *operands, size_t count);
/* PROFILES are those of the kept runs, newest first. It prints the person's id. */
void mark_person(const char *const *operands, size_t count);
/* Writes STATE/published. */
void list_published(const char *const *operands, size_t count);
/* RUN is the published run that the state is at. Damage is no failure, unless a file cannot be parsed. */
void check_ids(const char *const *operands, size_t count);
void show_person(const char *const *operands, size_t count);
void scrub_stream(const char *const *operands, size_t count);
void scrub_state(const char *const *operands, size_t count);
void redact_rejects(const char *const *operands, size_t count);
void exchange_paths(const char *const *operands, size_t count);
/* Standard input has the results in the order of the inputs, and of each one's shares. */
void sum_inputs(const char *const *operands, size_t count);
/* STATE is empty if there is none, and FORMAT is its format. OPTIONS has a word a line. INPUTS is from sum-inputs.
 * STATS are those of the stages from dedupe on, in order, and with a state those of the task `changes`. */
void write_manifest(const char *const *operands, size_t count);
/* Reads OLD's manifest and writes NEW's. GONE is from the task `scrub`. */
void rewrite_manifest(const char *const *operands, size_t count);
/* A count that does not add up is no failure: it is a line of output. */
void print_count_faults(const char *const *operands, size_t count);
void verify_runs(const char *const *operands, size_t count);

#endif
