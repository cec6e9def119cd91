#include "dedupe/link/sign_off_keys.h"

enum { SHORTEST_GIVEN_NAME = 3, SHORTEST_SURNAME = 4, SIGN_OFFS_UNDER_A_LIKE_NAME = 2, SIGN_OFFS_UNDER_ANY_NAME = 3 };

/* Who most often signs off an alias's commits in its place, in its home. It borrows from the alias record. */
typedef struct {
    Str name, address; /* empty if nobody does */
    int64_t commits;   /* under that name, at any address */
    bool signs_most;   /* more than two thirds of the alias's commits */
} UsualSigner;

static Str name_of(Str signer) { return str_trim(str_before(signer, '<')); }

static Str address_of(Str signer) {
    str_drop(&signer, STR(">"));
    return str_after_last(signer, '<');
}

static int64_t commits_signed_as(const Notes *notes, Str name) {
    int64_t commits = 0;
    VECTOR_EACH(note, *notes)
        if (note->kind == NOTE_SIGNER && str_equal_any_case(name_of(note->text), name))
            commits += note->times;
    return commits;
}

static UsualSigner usual_signer(const Home *home) {
    UsualSigner usual = {0};
    if (!home->notes[NOTE_SIGNER].count)
        return usual;
    Notes notes = {0};
    Arena arena = {0};
    int64_t all_commits = 0;
    VECTOR_EACH(repo, home->repos) {
        if (!repo->is_home)
            continue;
        notes_read(&notes, &arena, repo->json);
        all_commits += repo->use.commits;
    }
    VECTOR_EACH(signer, home->notes[NOTE_SIGNER]) {
        const int64_t commits = commits_signed_as(&notes, name_of(*signer));
        if (commits > usual.commits)
            usual = (UsualSigner){name_of(*signer), address_of(*signer), commits, commits * 3 > all_commits * 2};
    }
    VECTOR_FREE(notes);
    arena_free(&arena);
    return usual;
}

/* "mara191" or "xquillon" for Mara Quillon. */
static bool is_made_from(const Writer *writer, Str handle, Str full_name) {
    bool relayed = false;
    buf_clear(&writer->files->other_name);
    if (fold_name(&writer->files->other_name, full_name, &relayed) != NAME_FULL)
        return false;
    const PersonName name = name_parts(buf_str(&writer->files->other_name));
    if (name.surname.length >= SHORTEST_SURNAME && str_contains(handle, name.surname))
        return true;
    if (name.given.length < SHORTEST_GIVEN_NAME || !str_skip(&handle, name.given))
        return false;
    return !handle.length || !is_letter(handle.data[0]);
}

void put_sign_off_keys(const Writer *writer) {
    const AliasFacts *alias = writer->alias;
    const UsualSigner signer = usual_signer(alias->home);
    const bool has_full_name = alias->name_kind == NAME_FULL;
    if (has_full_name)
        put_local(writer, RULE_SIGN_OFF, name_hash(writer, alias->name.words, NO_STR), false);
    if (!has_full_name && signer.commits >= SIGN_OFFS_UNDER_A_LIKE_NAME &&
        is_made_from(writer, alias->name.words, signer.name)) {
        put_local(writer, RULE_SIGNATURE, name_hash(writer, signer.name, NO_STR), true);
        put_local(writer, RULE_SIGNATURE, str_hash(signer.address), true);
    }
    /* Too few sign-offs to link anyone still show that the signer carries other people's patches. */
    const Writer guesser = {writer->files, alias, .writes_vetoes = signer.commits < SIGN_OFFS_UNDER_ANY_NAME};
    if (signer.signs_most)
        put_local(&guesser, RULE_SIGN_OFF, name_hash(writer, signer.name, NO_STR), true);
}
