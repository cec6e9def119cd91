#include "dedupe/alias_notes.h"

#include "common/base/json_writer.h"
#include "common/base/tally.h"

static const struct {
    const char *name;
    size_t most;
    bool is_local;
    const char *times_name; /* of the list that says how often each was seen */
} NOTE_LISTS[NOTE_COUNT] = {
    [NOTE_PROJECT] = {"projects", 64},
    [NOTE_MAPPED_NAME] = {"mapped_names", 4, .is_local = true},
    [NOTE_MAPPED_EMAIL] = {"mapped_emails", 4, .is_local = true},
    [NOTE_EMAIL] = {"emails", 16},
    [NOTE_ACCOUNT] = {"accounts", 16},
    [NOTE_SAME_COMMIT] = {"same_commit", 8},
    [NOTE_SAME_PULL] = {"same_pull", 4},
    [NOTE_FORK_OWNER] = {"fork_owners", 16, .is_local = true, .times_name = "fork_pulls"},
    [NOTE_OTHER_NAME] = {"other_names", 4, .is_local = true},
    [NOTE_OTHER_EMAIL] = {"other_emails", 4, .is_local = true},
    [NOTE_SIGNER] = {"signers", 16, .is_local = true, .times_name = "signer_commits"},
    [NOTE_SUBJECT_FORM] = {"subject_forms", 6},
    [NOTE_KIND] = {"kinds", 2},
};

const char *note_list_name(NoteKind kind) { return NOTE_LISTS[kind].name; }

bool note_is_local(NoteKind kind) { return NOTE_LISTS[kind].is_local; }

static void add_times(Notes *notes, Arena *arena, NoteKind kind, Str text, int64_t times) {
    if (!text.length)
        return;
    size_t start = 0;
    while (start < notes->count && notes->items[start].kind < kind)
        start++;
    size_t at = start, end = start;
    for (; end < notes->count && notes->items[end].kind == kind; end++) {
        const int order = str_compare(notes->items[end].text, text);
        if (!order) {
            notes->items[end].times += times;
            return;
        }
        at += order < 0;
    }
    if (at - start == NOTE_LISTS[kind].most)
        return;
    /* A full list loses its last note; otherwise all later notes move up. */
    if (end - start < NOTE_LISTS[kind].most) {
        VECTOR_PUSH(*notes, (Note){0});
        end = notes->count;
    }
    memmove(notes->items + at + 1, notes->items + at, (end - 1 - at) * sizeof(Note));
    notes->items[at] = (Note){kind, str_copy(arena, text), times};
}

void notes_add(Notes *notes, Arena *arena, NoteKind kind, Str text) { add_times(notes, arena, kind, text, 1); }

void notes_read(Notes *notes, Arena *arena, const Json *object) {
    for (NoteKind kind = 0; kind < NOTE_COUNT; kind++) {
        const char *times_name = NOTE_LISTS[kind].times_name;
        const Json *all_times = times_name ? json_get(object, times_name) : NULL;
        const Json *times = json_first(all_times);
        JSON_EACH(text, json_get(object, NOTE_LISTS[kind].name)) {
            add_times(notes, arena, kind, json_str(text), times ? bounded_amount(json_int(times)) : 1);
            times = json_next(all_times, times);
        }
    }
}

static void write_times(Buf *out, const Notes *notes, NoteKind kind) {
    if (!NOTE_LISTS[kind].times_name)
        return;
    json_open_array(out, NOTE_LISTS[kind].times_name);
    VECTOR_EACH(note, *notes)
        if (note->kind == kind)
            json_write_int(out, NULL, note->times);
    json_close_array(out);
}

void notes_write(Buf *out, const Notes *notes) {
    for (size_t i = 0; i < notes->count; i++) {
        const Note *note = &notes->items[i];
        if (!i || note[-1].kind != note->kind)
            json_open_array(out, NOTE_LISTS[note->kind].name);
        json_write_str(out, NULL, note->text);
        if (i + 1 == notes->count || note[1].kind != note->kind) {
            json_close_array(out);
            write_times(out, notes, note->kind);
        }
    }
}
