/* Counts the lines that a change added and deleted, without building a diff. The counts are those of a shortest
 * edit, unless finding it would take too long; then lines are matched in any order, which can only count fewer.
 * The LineDiffer owns its working memory, and its lists of lines last until its next use. */
#ifndef SKILLMILL_EXTRACT_LINE_DIFF_H
#define SKILLMILL_EXTRACT_LINE_DIFF_H

#include "common/base/str.h"

typedef struct {
    uint32_t added, deleted;
    size_t same_start; /* bytes before the first changed line */
    size_t same_end;   /* and after the last */
    size_t kept_bytes; /* in lines that both sides have */
    uint64_t patch;    /* depends on the lines added and deleted, not on their surroundings */
    bool only_layout;  /* nothing changed but what a formatter changes */
} LineChange;

/* Equal lines are all known by the number of the first old one, which also holds their counts. */
typedef struct {
    uint32_t start, end, first_equal;
    uint32_t in_old, in_new;
} OldLine;

typedef VECTOR(uint32_t) LineNumbers;

typedef struct {
    StrList new_lines;          /* lines of the new text that the changed part of the old one lacks */
    StrList gone_lines;         /* and the other way round */
    VECTOR(uint64_t) hashes[2]; /* of the changed part of the old and the new text */
    VECTOR(OldLine) old_lines;
    LineNumbers slots; /* a hash table of old lines' numbers plus one */
    LineNumbers shared[2];
    VECTOR(int32_t) furthest;
} LineDiffer;

/* Fills in only `same_start` and `same_end`. */
LineChange find_same_ends(Str a, Str b);
/* What lies between those in either text: whole lines. */
Str changed_part(Str text, const LineChange *change);
LineChange count_changed_lines(LineDiffer *differ, Str old_text, Str new_text);
void line_differ_free(LineDiffer *differ);

#endif
