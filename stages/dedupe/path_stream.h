/* The side stream of --paths: each repository's files, who touched and moved which, and who helped with whose change.
 * `score --step paths` sums it. A zeroed one writes nothing; path_stream_close frees it. */
#ifndef SKILLMILL_DEDUPE_PATH_STREAM_H
#define SKILLMILL_DEDUPE_PATH_STREAM_H

#include "common/base/output.h"
#include "dedupe/repos.h"

typedef struct {
    Output *output;
    Spool trees; /* until their repositories' names are settled */
    Buf record;
} PathStream;

void path_stream_add_repo(PathStream *stream, const Json *repo);
/* `developer` is empty if the work earns nobody anything. Its moves count all the same. */
void path_stream_add_activity(PathStream *stream, const Json *activity, Str developer);
void path_stream_add_help(PathStream *stream, const Json *interaction, Str developer, Str author);
void path_stream_close(PathStream *stream, Repos *repos);

#endif
