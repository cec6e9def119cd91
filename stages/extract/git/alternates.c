#include "extract/git/alternates.h"

#include "common/base/files.h"

#include <errno.h>

/* Links are resolved, so that a circle ends. Git alone reads a line in quotes. */
static void add_alternate(StrSet *folders, Str borrower, Str line, Findings *findings) {
    if (!line.length || is_one_of(line.data[0], "#\""))
        return;
    Buf path = {0};
    if (line.data[0] != '/')
        buf_format(&path, "%.*s/", STR_ARG(borrower));
    buf_add(&path, line);
    char *resolved = realpath(buf_c_string(&path), NULL);
    if (resolved)
        strset_add(folders, str_of(resolved));
    else
        note_suspect(findings, "its alternates name '%.*s': %s", STR_ARG(line), strerror(errno));
    free(resolved);
    buf_free(&path);
}

void add_object_folders(StrSet *folders, const char *folder, Findings *findings) {
    Buf path = {0}, lines = {0};
    for (uint32_t next = strset_add(folders, str_of(folder)); next < strset_count(folders); next++) {
        const Str borrower = strset_at(folders, next);
        if (!file_read(join_path(&path, borrower.data, "info/alternates"), &lines) && errno != ENOENT)
            note_suspect(findings, "'%s' is unreadable: %s", path.data, strerror(errno));
        for (Str rest = buf_str(&lines), line; str_split(&rest, '\n', &line);)
            add_alternate(folders, borrower, line, findings);
    }
    buf_free(&path);
    buf_free(&lines);
}
