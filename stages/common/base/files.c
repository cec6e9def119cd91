#include "common/base/files.h"

#include "common/base/diagnostics.h"
#include "common/base/output.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { READ_SIZE = 256 * 1024 };

const char *join_path(Buf *path, const char *folder, const char *name) {
    buf_clear(path);
    buf_format(path, "%s/%s", folder, name);
    return path->data;
}

bool file_read(const char *path, Buf *content) {
    buf_clear(content);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    ssize_t count = 0;
    while ((count = read(descriptor, buf_reserve(content, READ_SIZE), READ_SIZE)) > 0)
        content->length += (size_t)count;
    return !close(descriptor) && !count;
}

void sync_and_rename(const char *from, const char *to) {
    const int descriptor = open(from, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0 || fsync(descriptor) || close(descriptor) || rename(from, to))
        die_errno("%s: cannot write", to);
}

void file_replace(const char *path, Str content, bool durable) {
    Buf temporary = {0};
    buf_format(&temporary, "%s.new", path);
    Output *output = output_open(temporary.data);
    output_write(output, content);
    output_close(output);
    if (durable)
        sync_and_rename(temporary.data, path);
    else if (rename(temporary.data, path))
        die_errno("%s: cannot write", path);
    buf_free(&temporary);
}

bool folder_each(const char *folder, void (*visit)(void *context, const char *path, Str name), void *context) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    Buf path = {0};
    for (int i = 0; i < count; i++) {
        const Str name = str_of(entries[i]->d_name);
        if (!str_is(name, ".") && !str_is(name, ".."))
            visit(context, join_path(&path, folder, name.data), name);
        free(entries[i]);
    }
    free(entries);
    buf_free(&path);
    return count >= 0;
}
