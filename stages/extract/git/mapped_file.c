#include "extract/git/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int map_descriptor(int descriptor, Str *bytes) {
    struct stat status;
    if (fstat(descriptor, &status))
        return errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    if (!status.st_size)
        return 0;
    const void *start = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (start == MAP_FAILED)
        return errno;
    *bytes = (Str){start, (size_t)status.st_size};
    return 0;
}

int map_file(const char *path, Str *bytes) {
    *bytes = NO_STR;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* A named pipe must not make us wait. */
    if (descriptor < 0)
        return errno;
    const int error = map_descriptor(descriptor, bytes);
    (void)close(descriptor); /* Nothing was written, so nothing can be lost. */
    return error;
}

void unmap_file(Str bytes) {
    if (bytes.length)
        (void)munmap((void *)bytes.data, bytes.length);
}
