/* Turns an activity's files, subject and tags into its `work`: points by skill, area and role, and lines by language.
 * The Weigher owns its working memory. */
#ifndef SKILLMILL_NORMALIZE_WORK_H
#define SKILLMILL_NORMALIZE_WORK_H

#include "common/base/tally.h"
#include "normalize/description.h"
#include "normalize/file_role.h"
#include "normalize/skills/credits.h"
#include "normalize/skills/pieces.h"

typedef struct {
    WeighedFiles files;
    Credits credits;
    Describer describer;
    Hits subject_hits;
    Pieces subject_pieces;
    Tally areas, languages;
    CommitRoles roles;
    Buf text;
    uint64_t commit, noted_commit;    /* counted from 1 */
    VECTOR(uint64_t) found_in_commit; /* by skill: the last commit that showed it for sure */
} Weigher;

/* Each adds the `work` member to the open record, unless there is nothing to say. */
void write_change_work(Buf *out, Weigher *weigher, Meanings *meanings, const Json *activity, Str subject);
void write_tag_work(Buf *out, Weigher *weigher, const Json *tags);
void weigher_free(Weigher *weigher);

#endif
