#include "extract/git/ref_files.h"

#include "common/base/files.h"
#include "extract/git/mapped_file.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
    size_t root_length;
    StrSet *names;
    Findings *findings;
} RefWalk;

static bool names_another_ref(Str content) {
    return str_skip(&content, STR("ref:")) && str_starts(str_trim(content), STR("refs/"));
}

static void visit_ref(void *context, const char *path, Str file_name) {
    const RefWalk *walk = context;
    const Str name = str_from(str_of(path), walk->root_length);
    if (str_starts(file_name, STR(".")) || str_ends(file_name, STR(".lock")))
        return;
    Str content;
    const int error = map_file(path, &content);
    if (error != EISDIR && !names_another_ref(content))
        strset_add(walk->names, name);
    else if (error == EISDIR && !folder_each(path, visit_ref, context) && errno != ENOENT)
        note_damage(walk->findings, "the folder '%.*s' is unreadable: %s", STR_ARG(name), strerror(errno));
    unmap_file(content);
}

void find_loose_branches(const GitRepository *repository, StrSet *names, Findings *findings) {
    static const char *const FOLDERS[] = {"refs/heads", "refs/remotes"};
    RefWalk walk = {repository->common_folder.length + 1, names, findings};
    Buf path = {0};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        join_path(&path, repository->common_folder.data, FOLDERS[i]);
        /* With a reftable, refs/heads is a file. */
        if (!folder_each(path.data, visit_ref, &walk) && errno != ENOENT && errno != ENOTDIR)
            note_damage(findings, "the folder '%s' is unreadable: %s", FOLDERS[i], strerror(errno));
    }
    buf_free(&path);
}

/* -1 if there is no such file. */
static int64_t size_in(const Buf *folder, const char *prefix, Str name) {
    Buf path = {0};
    struct stat status;
    buf_format(&path, "%s/%s%.*s", folder->data, prefix, STR_ARG(name));
    const bool found = !lstat(path.data, &status);
    buf_free(&path);
    return found ? status.st_size : -1;
}

void note_unlisted_branch(const GitRepository *repository, Str name, Findings *findings) {
    const int64_t size = size_in(&repository->common_folder, "", name);
    if (size >= 0) /* Otherwise it has just been deleted. */
        note_damage(findings, "the ref '%.*s' is broken: %s", STR_ARG(name),
                    size ? "git cannot read its file, or refuses its name" : "its file is empty");
}

/* "ID refs/NAME", or "^ID" for what the tag above leads to. Git relies on the order if the header promises it. */
static bool is_sound_packed_line(Str line, size_t id_length, bool is_sorted, Str *last_name) {
    const bool is_peeled = str_skip(&line, STR("^"));
    const Str hash = str_before(line, ' ');
    const Str name = str_from(line, hash.length + 1);
    ObjectId id;
    if (hash.length != 2 * id_length || !object_id_parse(hash, &id) || !object_id_is_set(&id))
        return false;
    if (is_peeled)
        return !name.length;
    for (size_t i = 0; i < name.length; i++)
        if ((uint8_t)name.data[i] <= ' ' || is_one_of(name.data[i], "\x7F~^:?*[\\"))
            return false;
    const bool is_in_order = !is_sorted || str_compare(*last_name, name) <= 0;
    *last_name = name;
    return is_in_order && str_starts(name, STR("refs/"));
}

void check_packed_refs(const GitRepository *repository, Findings *findings) {
    Buf path = {0};
    Str content, last_name = NO_STR;
    const int error = map_file(join_path(&path, repository->common_folder.data, "packed-refs"), &content);
    if (error && error != ENOENT)
        note_damage(findings, "packed-refs is unreadable: %s", strerror(error));
    if (content.length && !str_ends(content, STR("\n")))
        note_damage(findings, "packed-refs is cut short");
    bool is_sorted = false;
    size_t number = 0;
    for (Str rest = content, line; !is_damaged(findings) && str_split(&rest, '\n', &line);) {
        if (!number++ && str_starts(line, STR("# pack-refs with:")))
            is_sorted = str_contains(line, STR(" sorted"));
        else if (!is_sound_packed_line(line, repository->id_length, is_sorted, &last_name))
            note_damage(findings, "packed-refs is damaged at line %zu", number);
    }
    unmap_file(content);
    buf_free(&path);
}

/* Git deletes a branch's log with the branch. */
void check_unborn_head(const GitRepository *repository, Findings *findings) {
    Buf answer = {0};
    const bool is_symbolic = git_capture(repository, GIT_ARGUMENTS("symbolic-ref", "--quiet", "HEAD"), &answer, NULL);
    const Str branch = str_trim(buf_str(&answer));
    if (!is_symbolic)
        note_damage(findings, "HEAD is broken, or the ref that it names is");
    else if (size_in(&repository->common_folder, "logs/", branch) > 0)
        note_damage(findings, "the ref '%.*s', which HEAD names, is gone though its log is there", STR_ARG(branch));
    buf_free(&answer);
}

void explain_refusal(const GitRepository *repository, Findings *findings) {
    const Buf *folder = &repository->git_folder;
    Buf path = {0};
    Str head;
    ObjectId id;
    const int error = map_file(join_path(&path, folder->data, "HEAD"), &head);
    if (error && error != ENOTDIR) /* In a worktree, .git is a file. */
        note_damage(findings, "HEAD is unreadable: %s", strerror(error));
    else if (!error && !names_another_ref(head) && !object_id_parse(str_trim(head), &id))
        note_damage(findings, "HEAD is broken: it names neither a ref nor a commit");
    if (!error && size_in(folder, "", STR("commondir")) < 0) {
        if (size_in(folder, "", STR("objects")) < 0)
            note_damage(findings, "its folder 'objects' is gone");
        if (size_in(folder, "", STR("refs")) < 0)
            note_damage(findings, "its folder 'refs' is gone");
    }
    unmap_file(head);
    buf_free(&path);
}
