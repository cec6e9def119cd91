/* What is wrong with a repository, gathered while it is read and told once at the end. Damage fails the input. What a
 * clone merely lacks, and what is over a limit, flags the commits concerned and is a notice. Zero-initialise it. */
#ifndef SKILLMILL_EXTRACT_FINDINGS_H
#define SKILLMILL_EXTRACT_FINDINGS_H

#include "common/base/str.h"

typedef enum {
    GAP_FOLDER_DEPTH,
    GAP_FOLDER_COUNT,
    GAP_LISTED_BYTES,
    GAP_LISTING_SIZE,
    GAP_BAD_LISTING,
    GAP_FILES_OF_COMMIT,
    GAP_FILES_OF_HEAD,
    GAP_FILE_SIZE_IN_HEAD,
    GAP_NAMES_IN_HEAD,
    GAP_ATTRIBUTE_RULES,
    GAP_KINDS
} Gap;

/* A bit for each Gap. */
typedef unsigned Gaps;

typedef struct {
    Buf damage;  /* the first that was found, since the rest often follows from it */
    Buf suspect; /* a fault that is harmless unless an object turns out to be missing */
    Gaps head_gaps, commit_gaps;
    bool is_partial_clone, lacks_blobs, lacks_trees;
} Findings;

static inline Gaps gap_bit(Gap gap) { return 1U << gap; }
static inline bool is_damaged(const Findings *findings) { return findings->damage.length > 0; }

__attribute__((format(printf, 2, 3))) void note_damage(Findings *findings, const char *format, ...);
__attribute__((format(printf, 2, 3))) void note_suspect(Findings *findings, const char *format, ...);
/* Damage of which only git's own message tells. */
void note_git_failure(Findings *findings, Str message);
/* Reports the input as whole or as failed. */
void findings_report(const Findings *findings, const char *path);
void findings_free(Findings *findings);

#endif
