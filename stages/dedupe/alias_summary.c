#include "dedupe/alias_summary.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"

static const struct {
    const char *name;
    size_t most;
} NOTE_LISTS[NOTE_COUNT] = {
    [NOTE_PROJECT] = {"projects", 64},
    [NOTE_MAPPED_NAME] = {"mapped_names", 4},
    [NOTE_MAPPED_EMAIL] = {"mapped_emails", 4},
    [NOTE_EMAIL] = {"emails", 16},
    [NOTE_ACCOUNT] = {"accounts", 16},
    [NOTE_SAME_COMMIT] = {"same_commit", 8},
    [NOTE_SAME_PULL] = {"same_pull", 4},
    [NOTE_FORK_OWNER] = {"fork_owners", 4},
    [NOTE_OTHER_NAME] = {"other_names", 4},
    [NOTE_OTHER_EMAIL] = {"other_emails", 4},
    [NOTE_SIGNER] = {"signers", 4},
    [NOTE_SUBJECT_FORM] = {"subject_forms", 6},
    [NOTE_KIND] = {"kinds", 2},
};

const char *note_list_name(NoteKind kind) { return NOTE_LISTS[kind].name; }

void summary_note(AliasSummary *summary, Arena *arena, NoteKind kind, Str text) {
    if (!text.length)
        return;
    size_t start = 0;
    while (start < summary->notes.count && summary->notes.items[start].kind < kind)
        start++;
    size_t at = start, end = start;
    for (; end < summary->notes.count && summary->notes.items[end].kind == kind; end++) {
        const int order = str_compare(summary->notes.items[end].text, text);
        if (!order)
            return;
        at += order < 0;
    }
    if (at - start == NOTE_LISTS[kind].most)
        return;
    /* A full list loses its last note; otherwise all later notes move up. */
    if (end - start < NOTE_LISTS[kind].most) {
        VECTOR_PUSH(summary->notes, (Note){0});
        end = summary->notes.count;
    }
    memmove(summary->notes.items + at + 1, summary->notes.items + at, (end - 1 - at) * sizeof(Note));
    summary->notes.items[at] = (Note){kind, str_copy(arena, text)};
}

void summary_add_time(AliasSummary *summary, int64_t first, int64_t last) {
    if (first && (!summary->first || first < summary->first))
        summary->first = first;
    summary->last = MAX(summary->last, last);
}

void summary_add_record(AliasSummary *summary, Arena *arena, const Json *alias) {
    if (!summary->identity.length)
        summary->identity = str_copy(arena, str_or(json_source(json_get(alias, "identity")), STR("{}")));
    summary_add_time(summary, json_get_int(alias, "first"), json_get_int(alias, "last"));
    summary->commits += bounded_amount(json_get_int(alias, "commits"));
    summary->activities += bounded_amount(json_get_int(alias, "activities"));
    summary->hours |= json_get_int(alias, "hours");
    summary->zones |= json_get_int(alias, "zones");
    for (NoteKind kind = 0; kind < NOTE_COUNT; kind++)
        JSON_EACH(text, json_get(alias, NOTE_LISTS[kind].name))
            summary_note(summary, arena, kind, json_str(text));
}

void summary_write(Buf *out, Str key, const AliasSummary *summary) {
    json_open_record(out, "alias");
    json_write_str(out, "key", key);
    json_write_source(out, "identity", summary->identity);
    json_put_int(out, "first", summary->first);
    json_put_int(out, "last", summary->last);
    json_put_int(out, "commits", summary->commits);
    json_put_int(out, "activities", summary->activities);
    json_put_int(out, "hours", summary->hours);
    json_put_int(out, "zones", summary->zones);
    for (size_t i = 0; i < summary->notes.count; i++) {
        const Note *note = &summary->notes.items[i];
        if (!i || note[-1].kind != note->kind)
            json_open_array(out, NOTE_LISTS[note->kind].name);
        json_write_str(out, NULL, note->text);
        if (i + 1 == summary->notes.count || note[1].kind != note->kind)
            json_close_array(out);
    }
    json_close_object(out);
}
