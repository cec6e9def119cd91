/* Shares one piece of work out among skills. Each file counts towards a skill once, by the surest thing that found
 * the skill in it, and each skill remembers its best reason. Reasons borrow their text until credits_clear. */
#ifndef SKILLMILL_NORMALIZE_CREDITS_H
#define SKILLMILL_NORMALIZE_CREDITS_H

#include "common/base/strset.h"
#include "common/vocab/skills.h"

/* Reads as "LABEL DETAIL in PATH", without the parts that are empty. */
typedef struct {
    const char *label;
    Str detail, path;
    const Skill *through; /* the narrower skill that was found, when crediting its parent */
} Reason;

typedef struct {
    Str id;
    const Skill *skill;      /* NULL for an open skill */
    double in_file, in_work; /* sureness for the present file; share of the whole */
    double found_in_file;    /* without what came through narrower skills: its parents have their share of this */
    double focus;            /* the share of the work that concerns it at all, however surely */
    double best;
    Reason file_reason, reason;
} Credit;

typedef struct {
    VECTOR(Credit) credits;
    VECTOR(uint32_t) in_file;        /* credits that the present file has touched */
    VECTOR(uint32_t) place_of_skill; /* one more than its place in `credits`, by skill */
    StrSet open_skills;
    VECTOR(uint32_t) place_of_open_skill;
    Buf text;
} Credits;

/* Each says that the present file concerns the skill, that surely. A curated skill's parents get their share. */
void credit_skill(Credits *credits, const Skill *skill, double sureness, Reason reason);
void credit_open_skill(Credits *credits, Str id, double sureness, Reason reason);
/* Ends the present file, which is `share` of the work. */
void credits_end_file(Credits *credits, double share);
/* Ends the present "file" as something that concerns the whole work, such as its subject: it adds to what is left. */
void credits_end_whole(Credits *credits);
/* Writes the `skills` array, for work that weighs `points`. */
void credits_write(Buf *out, Credits *credits, double points);
void credits_clear(Credits *credits);
void credits_free(Credits *credits);

#endif
