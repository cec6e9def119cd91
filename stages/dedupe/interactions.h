/* Who landed, co-authored or reviewed whose change. An activity names only one of the two people, so the step "things"
 * writes an `interaction` record for each of them, which the step "fold" files under that developer. */
#ifndef SKILLMILL_DEDUPE_INTERACTIONS_H
#define SKILLMILL_DEDUPE_INTERACTIONS_H

#include "dedupe/group.h"
#include "dedupe/step.h"

typedef enum {
    INTERACTION_MERGED,
    INTERACTION_COMMITTED,
    INTERACTION_SQUASHED, /* is a co-author of the pull request's one commit */
    INTERACTION_COAUTHORED,
    INTERACTION_REVIEWED,
    INTERACTION_KIND_COUNT
} InteractionKind;

/* It owns its memory. Zero-initialise it. */
typedef struct {
    StrSet seen, commits, recommitted;
    VECTOR(const Copy *) authors; /* by commit */
    Buf text;
} InteractionWriter;

/* INTERACTION_KIND_COUNT for an unknown one. */
InteractionKind interaction_kind_of(const Json *interaction);
/* `group` holds the activities of one pull request or one change. */
void write_interactions(InteractionWriter *writer, const Group *group, Sink sink);
void interaction_writer_free(InteractionWriter *writer);

#endif
