#include "dedupe/interactions.h"

#include "common/base/json_writer.h"
#include "common/vocab/addresses.h"
#include "dedupe/alias_key.h"

static const char *const KIND_NAMES[INTERACTION_KIND_COUNT] = {[INTERACTION_MERGED] = "merged",
                                                               [INTERACTION_COMMITTED] = "committed",
                                                               [INTERACTION_SQUASHED] = "squashed",
                                                               [INTERACTION_COAUTHORED] = "coauthored",
                                                               [INTERACTION_REVIEWED] = "reviewed"};

InteractionKind interaction_kind_of(const Json *interaction) {
    InteractionKind kind = 0;
    while (kind < INTERACTION_KIND_COUNT && !str_is(json_get_str(interaction, "kind"), KIND_NAMES[kind]))
        kind++;
    return kind;
}

typedef struct {
    InteractionKind kind;
    const Json *activity; /* for the repository and the date */
    const Json *helper, *author;
} Interaction;

static AliasKey key_of(const Json *actor, const Json *activity) {
    const Identity identity = identity_read(actor);
    return alias_key_of(&identity, json_get_str(activity, "project"));
}

static void write_side(Buf *out, const Interaction *interaction, const AliasKey *own, const AliasKey *other) {
    json_open_record(out, "interaction");
    json_write_str(out, "key", alias_key_text(own));
    json_write_str(out, "other", alias_key_text(other));
    json_write_str(out, "kind", str_of(KIND_NAMES[interaction->kind]));
    json_write_str(out, "repo", json_get_str(interaction->activity, "repo"));
}

/* A change that was picked onto other branches brings its trailers along, and counts once. */
static void write_both_sides(InteractionWriter *writer, const Interaction *interaction, Sink sink) {
    if (!json_first_member(interaction->helper) || !json_first_member(interaction->author))
        return;
    const AliasKey helper = key_of(interaction->helper, interaction->activity),
                   author = key_of(interaction->author, interaction->activity);
    Buf *out = &writer->text;
    write_side(out, interaction, &helper, &author);
    if (!memcmp(&helper, &author, sizeof helper) || !strset_add_new(&writer->seen, buf_str(out)))
        return;
    json_put_day(out, "date", MAX(0, day_of_text(json_get_str(interaction->activity, "date"))));
    json_close_object(out);
    sink_put(sink, out);
    write_side(out, interaction, &author, &helper);
    json_put_day(out, "date", MAX(0, day_of_text(json_get_str(interaction->activity, "date"))));
    json_write_bool(out, "received", true);
    json_close_object(out);
    sink_put(sink, out);
}

/* Notes each commit's most trusted author, and the repositories that hold the change more than once. */
static void find_commits(InteractionWriter *writer, const Group *group, bool *is_in_upstream) {
    VECTOR_EACH(copy, group->copies) {
        if (copy->kind != ACTIVITY_AUTHOR || !strset_add_new(&writer->commits, json_get_str(copy->json, "commit")))
            continue;
        VECTOR_PUSH(writer->authors, copy);
        *is_in_upstream |= !json_get_flag(copy->json, "in_fork");
        if (!strset_add_new(&writer->seen, json_get_str(copy->json, "repo")))
            strset_add(&writer->recommitted, json_get_str(copy->json, "repo"));
    }
    strset_clear(&writer->seen);
}

/* Whoever rebases or backports a change becomes its committer too, and which copy came first cannot be told. Where the
 * changed lines are unknown, a subject that ends in "(#12)" shows that a forge had committed it before. */
static bool may_be_picked(const InteractionWriter *writer, const Json *commit, bool is_in_upstream) {
    const bool was_squashed = json_get(commit, "pull") && str_ends(json_get_str(commit, "subject"), STR(")"));
    return strset_has(&writer->recommitted, json_get_str(commit, "repo")) ||
           (is_in_upstream && json_get_flag(commit, "in_fork")) || (was_squashed && !json_get(commit, "content"));
}

static void write_committers(InteractionWriter *writer, bool is_in_upstream, Sink sink) {
    VECTOR_EACH(author, writer->authors) {
        const Json *commit = (*author)->json, *committer = json_get(commit, "committer");
        const bool is_merge = json_get_int(commit, "parents") > 1;
        const bool is_by_forge = is_no_reply_address(json_get_str(committer, "email"));
        if (!is_merge && !is_by_forge && !may_be_picked(writer, commit, is_in_upstream))
            write_both_sides(writer,
                             &(Interaction){INTERACTION_COMMITTED, commit, committer, json_get(commit, "actor")}, sink);
    }
}

static InteractionKind kind_of_help(const Copy *copy) {
    if (copy->kind == ACTIVITY_COAUTHOR)
        return json_get(copy->json, "pull") ? INTERACTION_SQUASHED : INTERACTION_COAUTHORED;
    if (copy->kind == ACTIVITY_MERGE)
        return INTERACTION_MERGED;
    return copy->kind == ACTIVITY_REVIEW ? INTERACTION_REVIEWED : INTERACTION_KIND_COUNT;
}

static const Copy *author_of_commit(const InteractionWriter *writer, const Copy *copy) {
    const uint32_t commit = strset_find(&writer->commits, json_get_str(copy->json, "commit"));
    return commit < writer->authors.count ? writer->authors.items[commit] : NULL;
}

void write_interactions(InteractionWriter *writer, const Group *group, Sink sink) {
    if (group->copies.count == 1 && !json_get(group->copies.items->json, "committer"))
        return;
    bool is_in_upstream = false;
    find_commits(writer, group, &is_in_upstream);
    write_committers(writer, is_in_upstream, sink);
    const Copy *pull = NULL;
    for (size_t first = 0; first < group->copies.count; first += group_run(group, first)) {
        const Copy *copy = &group->copies.items[first];
        pull = copy->kind == ACTIVITY_PULL ? copy : pull;
        const InteractionKind kind = kind_of_help(copy);
        const Copy *author = pull ? pull : author_of_commit(writer, copy);
        if (kind != INTERACTION_KIND_COUNT && author)
            write_both_sides(
                writer,
                &(Interaction){kind, copy->json, json_get(copy->json, "actor"), json_get(author->json, "actor")}, sink);
    }
    strset_clear(&writer->seen);
    strset_clear(&writer->commits);
    strset_clear(&writer->recommitted);
    writer->authors.count = 0;
}

void interaction_writer_free(InteractionWriter *writer) {
    strset_free(&writer->seen);
    strset_free(&writer->commits);
    strset_free(&writer->recommitted);
    VECTOR_FREE(writer->authors);
    buf_free(&writer->text);
}
