/* The folders and skills that are at risk, and each repository's truck factor. Findings borrow from the Run; the
 * caller frees the lists. */
#ifndef SKILLMILL_ASK_FINDINGS_H
#define SKILLMILL_ASK_FINDINGS_H

#include "ask/holders.h"

typedef struct {
    Run *run;
    People people;
    StrSet away;        /* the ids of those who are imagined to have gone */
    bool wants_orphans; /* those that are orphaned already, too */
} Inquiry;

typedef struct {
    Str repo, name; /* a folder, or a skill with its id */
    Str skill_id;
    int64_t files;
    Cover cover;
} Finding;

typedef struct {
    Str repo;
    TruckFactor truck;
} RepoFinding;

typedef struct {
    VECTOR(RepoFinding) repos;
    VECTOR(Finding) folders, skills;
} Findings;

/* A folder is left out if the one above it is found with the same person. */
void examine_repo(Findings *findings, const Inquiry *inquiry, Str repo);
/* Among the contributors to `repo`, or everyone if that is empty. */
void examine_skills(Findings *findings, const Inquiry *inquiry, Str repo);
/* The worst first. */
void findings_rank(Findings *findings);

#endif
