/* Where in the code a commit worked, what it moved, and which files there are now. Each function adds a member to the
 * open object in `out`, unless it would be empty. */
#ifndef SKILLMILL_NORMALIZE_PLACES_H
#define SKILLMILL_NORMALIZE_PLACES_H

#include "normalize/file_weights.h"

/* `places`. `kind_weight` is what its subject leaves of a commit's size. */
void write_places(Buf *out, const WeighedFiles *files, double kind_weight);
/* `moves`, from an activity's `files`. */
void write_moves(Buf *out, const Json *files);
/* `files`, from a git `repo` record. */
void write_present_files(Buf *out, const RepoContext *context, const Json *repo);

#endif
