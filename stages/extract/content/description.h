/* Chooses the one plain sentence that says what a project is, by description-words.tsv. None is better than a wrong
 * one. A Description owns its text; zero-initialise it. */
#ifndef SKILLMILL_EXTRACT_DESCRIPTION_H
#define SKILLMILL_EXTRACT_DESCRIPTION_H

#include "common/base/strset.h"

/* From worst to best. Among equals the first stays. */
typedef enum {
    MERIT_NONE,
    MERIT_SUBTITLE,   /* "Widgets: dashboards for everyone" as the title */
    MERIT_OPENING,    /* the first paragraph, if it is a bare phrase */
    MERIT_DOING,      /* "Widgets helps you draw dashboards." */
    MERIT_MANIFEST,   /* the description field of a manifest */
    MERIT_TAGLINE,    /* "A library for dashboards." */
    MERIT_DEFINITION, /* "Widgets is a library for dashboards." */
} Merit;

typedef struct {
    Buf text;
    Merit merit;
} Description;

/* `repository` is owner/name. */
void describe_from_readme(Description *description, Str readme, Str repository);
/* `packages` are the manifest's own, as "ecosystem:name". */
void describe_from_manifest(Description *description, Str field, const StrSet *packages, Str repository);

#endif
