#include "dedupe/aliases.h"

#include "common/base/json_writer.h"
#include "common/base/sorter.h"
#include "common/base/strset.h"
#include "common/base/tally.h"
#include "common/record/activity_kinds.h"
#include "common/vocab/weights.h"
#include "dedupe/alias_key.h"
#include "dedupe/alias_summary.h"

enum { MOST_HELD = 50 * 1000, WORDS_PER_SUBJECT_FORM = 2 };

struct Aliases {
    StrSet keys;
    VECTOR(AliasSummary) held;
    Arena arena;
    Sorter sorter;
    Buf text;
};

Aliases *aliases_new(void) { return allocate_zeroed(1, sizeof(Aliases)); }

static void spill(Aliases *aliases) {
    for (uint32_t i = 0; i < aliases->held.count; i++) {
        summary_write(&aliases->text, strset_at(&aliases->keys, i), &aliases->held.items[i]);
        sorter_add(&aliases->sorter, strset_at(&aliases->keys, i), buf_str(&aliases->text));
        summary_free(&aliases->held.items[i]);
    }
    aliases->held.count = 0;
    strset_clear(&aliases->keys);
    arena_clear(&aliases->arena);
}

/* One appearance of an alias. It lasts until the next. */
typedef struct {
    AliasKey key;
    AliasSummary *summary;
    RepoSummary *repo; /* may be NULL */
} Sighting;

static void note(Aliases *aliases, const Sighting *seen, NoteKind kind, Str text) {
    notes_add(&seen->summary->notes, &aliases->arena, kind, text);
    if (seen->repo && note_is_local(kind))
        notes_add(&seen->repo->notes, &aliases->arena, kind, text);
}

static Sighting sight(Aliases *aliases, Identity identity, const RepoUse *use) {
    const AliasKey key = alias_key_of(&identity, use->project);
    const uint32_t index = strset_add(&aliases->keys, alias_key_text(&key));
    VECTOR_COVER(aliases->held, index);
    AliasSummary *summary = &aliases->held.items[index];
    const Sighting seen = {key, summary, summary_add_use(summary, &aliases->arena, use)};
    note(aliases, &seen, NOTE_PROJECT, use->project);
    note(aliases, &seen, NOTE_MAPPED_NAME, identity.mapped_name);
    note(aliases, &seen, NOTE_MAPPED_EMAIL, identity.mapped_email);
    note(aliases, &seen, NOTE_KIND, identity.kind);
    if (!summary->identity.length) {
        identity.mapped_name = identity.mapped_email = identity.kind = NO_STR;
        buf_clear(&aliases->text);
        identity_write(&aliases->text, NULL, &identity);
        summary->identity = str_copy(&aliases->arena, buf_str(&aliases->text));
    }
    return seen;
}

/* A hash of the first words, without numbers: machines repeat a few such forms. */
static void note_subject_form(Aliases *aliases, const Sighting *seen, Str subject) {
    buf_clear(&aliases->text);
    for (size_t i = 0, words = 0; i < subject.length && words < WORDS_PER_SUBJECT_FORM; i++) {
        words += subject.data[i] == ' ';
        if (is_letter(subject.data[i]) || !is_ascii(subject.data[i]))
            buf_add_byte(&aliases->text, subject.data[i]);
    }
    const uint16_t hash = (uint16_t)str_hash(buf_str(&aliases->text));
    buf_clear(&aliases->text);
    buf_add_int(&aliases->text, hash);
    note(aliases, seen, NOTE_SUBJECT_FORM, buf_str(&aliases->text));
}

static void note_other_signature(Aliases *aliases, const Sighting *seen, const Identity *author,
                                 const Identity *other) {
    const bool same_name = str_equal_any_case(identity_name(author), identity_name(other)),
               same_address = str_equal(identity_address(author), identity_address(other));
    if (same_address && !same_name)
        note(aliases, seen, NOTE_OTHER_NAME, identity_name(other));
    if (same_name && !same_address)
        note(aliases, seen, NOTE_OTHER_EMAIL, identity_address(other));
}

static void note_commit(Aliases *aliases, const Sighting *seen, const Identity *author, const Json *activity) {
    const Identity committer = identity_read(json_get(activity, "committer")),
                   signer = identity_read(json_get(activity, "signer"));
    seen->summary->commits++;
    note_subject_form(aliases, seen, json_get_str(activity, "subject"));
    note_other_signature(aliases, seen, author, &committer);
    note_other_signature(aliases, seen, author, &signer);
    /* A maintainer who applies a patch signs it too, but then is its committer. */
    if (signer.email.length && !str_equal_any_case(identity_name(&signer), identity_name(&committer)) &&
        !str_equal(identity_address(&signer), identity_address(&committer))) {
        buf_clear(&aliases->text);
        buf_format(&aliases->text, "%.*s <%.*s>", STR_ARG(identity_name(&signer)), STR_ARG(identity_address(&signer)));
        note(aliases, seen, NOTE_SIGNER, buf_str(&aliases->text));
    }
}

static void note_time(AliasSummary *summary, const Json *activity, bool is_own_clock) {
    Moment moment;
    if (!moment_parse(json_get_str(activity, "date"), &moment) || moment.seconds <= 0)
        return;
    summary_add_time(summary, moment.seconds, moment.seconds);
    if (!is_own_clock)
        return;
    summary->hours |= (int64_t)1 << (moment.seconds % SECONDS_PER_DAY / 3600);
    if (moment.has_offset)
        summary->zones |= (int64_t)1 << (moment.offset_minutes / 60 + WESTMOST_ZONE);
}

/* A fixed typo, or a change that earns nothing, does not build on what came before it. */
static bool builds_on_history(const Json *commit) {
    const bool is_merge = json_get_int(commit, "parents") > 1;
    return is_merge || json_get_int(json_get(commit, "work"), "points") >= LEAST_POINTS_TO_BUILD_ON;
}

static void set_reach(RepoUse *use, const Json *activity, ActivityKind kind) {
    const bool approves = kind == ACTIVITY_REVIEW || kind == ACTIVITY_MERGE;
    if (!approves && !(kind == ACTIVITY_AUTHOR && builds_on_history(activity)))
        return;
    const int64_t own_commit = approves ? 0 : 1;
    Moment moment;
    use->depth = MAX(0, bounded_amount(json_get_int(activity, "depth")) - own_commit);
    if (moment_parse(json_get_str(activity, "date"), &moment))
        use->time = MAX(0, moment.seconds - own_commit);
}

static RepoUse use_of(const Json *activity, ActivityKind kind) {
    const bool is_mention = activity_is_trailer(activity, kind);
    RepoUse use = {
        .repo = json_get_str(activity, "repo"),
        .project = json_get_str(activity, "project"),
        .backing = backing_read(activity),
        .in_fork = json_get_flag(activity, "in_fork"),
        .commits = kind == ACTIVITY_AUTHOR,
        .activities = !is_mention,
        .mentions = is_mention,
        .is_contested = json_get_flag(activity, "contested"),
    };
    set_reach(&use, activity, kind);
    return use;
}

/* Another copy may come from a fork, whose mailmap has no say over this commit. */
static void take_other_actors(Aliases *aliases, const Json *activity, const AliasKey *key, NoteKind sameness,
                              RepoUse use) {
    use.commits = use.depth = use.time = 0;
    JSON_EACH(other, json_get(activity, "also")) {
        Identity identity = identity_read(other);
        identity.mapped_name = identity.mapped_email = NO_STR;
        const AliasKey other_key = alias_key_of(&identity, use.project);
        if (!memcmp(key, &other_key, sizeof other_key))
            continue;
        const Sighting seen = sight(aliases, identity, &use);
        note(aliases, &seen, sameness, alias_key_text(key));
    }
}

static void take_activity(Aliases *aliases, const Json *activity) {
    const Identity actor = identity_read(json_get(activity, "actor"));
    const ActivityKind kind = activity_kind_of(activity);
    const Str fork_owner = json_get_str(activity, "head_owner");
    const RepoUse use = use_of(activity, kind);
    const Sighting seen = sight(aliases, actor, &use);
    seen.summary->activities++;
    note_time(seen.summary, activity, kind == ACTIVITY_AUTHOR);
    if (kind == ACTIVITY_AUTHOR)
        note_commit(aliases, &seen, &actor, activity);
    if (!str_equal_any_case(fork_owner, str_before(use.repo, '/')))
        note(aliases, &seen, NOTE_FORK_OWNER, fork_owner);
    const NoteKind sameness = kind == ACTIVITY_PULL || kind == ACTIVITY_MERGE ? NOTE_SAME_PULL : NOTE_SAME_COMMIT;
    take_other_actors(aliases, activity, &seen.key, sameness, use);
    if (json_get(activity, "contested_actor"))
        sight(aliases, identity_read(json_get(activity, "contested_actor")),
              &(RepoUse){use.repo, use.project, .is_contested = true});
}

static void take_person(Aliases *aliases, const Json *person) {
    const Sighting seen = sight(aliases, identity_read(json_get(person, "actor")), &(RepoUse){0});
    seen.summary->activities++;
    JSON_EACH(email, json_get(person, "emails"))
        note(aliases, &seen, NOTE_EMAIL, json_str(email));
    JSON_EACH(account, json_get(person, "accounts"))
        note(aliases, &seen, NOTE_ACCOUNT, json_str(account));
    JSON_EACH(claimed, json_get(person, "contributions")) {
        const RepoUse listed = {json_get_str(claimed, "repo"), json_get_str(claimed, "project")};
        note(aliases, &seen, NOTE_PROJECT, listed.project);
        summary_add_use(seen.summary, &aliases->arena, &listed);
    }
}

void aliases_take(Aliases *aliases, const Record *record) {
    if (aliases->held.count >= MOST_HELD)
        spill(aliases);
    if (record->type == RECORD_ACTIVITY)
        take_activity(aliases, record->json);
    else if (record->type == RECORD_PERSON)
        take_person(aliases, record->json);
    else if (record->type == RECORD_ALIAS)
        sorter_add(&aliases->sorter, json_get_str(record->json, "key"), record->line);
}

void aliases_finish(Aliases *aliases, Sink sink) {
    spill(aliases);
    VECTOR_FREE(aliases->held);
    strset_free(&aliases->keys);
    JsonParser parser = {0};
    AliasSummary summary = {0};
    Buf current = {0};
    for (bool more = true; more;) {
        Str key = NO_STR, line = NO_STR;
        more = sorter_next(&aliases->sorter, &key, &line);
        if (current.length && !str_equal(key, buf_str(&current))) {
            summary_write(&aliases->text, buf_str(&current), &summary);
            sink_put(sink, &aliases->text);
            summary_free(&summary);
            arena_clear(&aliases->arena);
        }
        buf_set(&current, key);
        if (more)
            summary_add_record(&summary, &aliases->arena, json_parse_own(&parser, line));
    }
    buf_free(&current);
    json_parser_free(&parser);
    sorter_free(&aliases->sorter);
    arena_free(&aliases->arena);
    buf_free(&aliases->text);
    free(aliases);
}
