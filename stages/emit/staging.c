#include "emit/staging.h"

#include "common/base/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { NEW_FILE, NEW_FOLDER, OLD_ENTRY } ChangeKind;

/* A list that only grows at its head, so that a signal handler always finds it whole. */
typedef struct Change {
    ChangeKind kind;
    const char *path, *temporary;
    struct Change *earlier, *later;
} Change;

static Change *volatile latest;
static Change *earliest;
static Arena arena;

void staging_discard(void) {
    for (const Change *change = latest; change; change = change->earlier) {
        if (change->kind == NEW_FILE)
            unlink(change->temporary);
        else if (change->kind == NEW_FOLDER)
            rmdir(change->path);
    }
}

static void discard_and_stop(int number) {
    staging_discard();
    (void)raise(number);
}

static void watch_for_failure(void) {
    static const int SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};
    on_failure(staging_discard);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        const struct sigaction action = {.sa_handler = discard_and_stop, .sa_flags = (int)SA_RESETHAND};
        struct sigaction before;
        if (!sigaction(SIGNALS[i], NULL, &before) && before.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &action, NULL);
    }
}

static const Change *note_change(ChangeKind kind, Str path, Str temporary) {
    Change *change = arena_allocate(&arena, 1, sizeof *change);
    *change = (Change){kind, str_copy(&arena, path).data, str_copy(&arena, temporary).data, latest, NULL};
    if (latest) {
        latest->later = change;
    } else {
        earliest = change;
        watch_for_failure();
    }
    latest = change;
    return change;
}

static mode_t usual_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* A link is followed, and a file that is replaced keeps its permissions. */
static int create_staged(const char *path) {
    struct stat old;
    const bool exists = !stat(path, &old);
    if (exists && !S_ISREG(old.st_mode))
        die("%s: cannot create the file: it is %s", path, S_ISDIR(old.st_mode) ? "a folder" : "not a regular file");
    char *resolved = realpath(path, NULL);
    const Str target = str_of(resolved ? resolved : path);
    Buf temporary = {0};
    buf_add(&temporary, str_head(target, target.length - str_after_last(target, '/').length));
    buf_add(&temporary, STR(".skillmill-XXXXXX"));
    buf_c_string(&temporary);
    const int descriptor = mkostemp(temporary.data, O_CLOEXEC);
    if (descriptor >= 0)
        note_change(NEW_FILE, target, buf_str(&temporary));
    if (descriptor < 0 || fchmod(descriptor, exists ? old.st_mode & 0777 : usual_mode()))
        die_errno("%s: cannot create the file", path);
    buf_free(&temporary);
    free(resolved);
    return descriptor;
}

const char *staged_file(const char *path) {
    if (close(create_staged(path)))
        die_errno("%s: cannot write", path);
    return latest->temporary;
}

Output *staged_output(const char *path) {
    struct stat old;
    if (!strcmp(path, "-") || !strcmp(path, "/dev/stdout"))
        return output_open("-");
    if (!stat(path, &old) && !S_ISREG(old.st_mode))
        return output_open(path);
    return output_to_descriptor(create_staged(path), path);
}

void staged_write(const char *path, Str contents) {
    Output *output = staged_output(path);
    output_write(output, contents);
    output_close(output);
}

void staged_folder(const char *path) {
    Buf start = {0};
    for (const char *at = path; *at; at++) {
        buf_add_byte(&start, *at);
        struct stat old;
        if (*at == '/' || (at[1] && at[1] != '/') || (!stat(buf_c_string(&start), &old) && S_ISDIR(old.st_mode)))
            continue;
        if (mkdir(buf_c_string(&start), 0777))
            die_errno("%s: cannot create the folder", buf_c_string(&start));
        note_change(NEW_FOLDER, buf_str(&start), NO_STR);
    }
    buf_free(&start);
}

bool staged_removal(const char *path) {
    if (access(path, F_OK))
        return false;
    note_change(OLD_ENTRY, str_of(path), NO_STR);
    return true;
}

void staging_commit(void) {
    for (const Change *change = earliest; change; change = change->later) {
        if (change->kind == NEW_FILE && rename(change->temporary, change->path))
            die_errno("%s: cannot put the file in place", change->path);
        if (change->kind == OLD_ENTRY && remove(change->path) && errno != ENOTEMPTY)
            die_errno("%s: cannot remove it", change->path);
    }
    latest = earliest = NULL;
    arena_free(&arena);
}
