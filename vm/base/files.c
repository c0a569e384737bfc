#include "vitro/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static Bytes map_fd(int fd) {
    struct stat status;
    if (fstat(fd, &status) != 0) return (Bytes){NULL, 0};
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
        return (Bytes){NULL, 0};
    }
    size_t size = (size_t)status.st_size;
    void *data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0) : "";
    return data == MAP_FAILED ? (Bytes){NULL, 0} : (Bytes){data, size};
}

Bytes map_file(const char *path) {
    /* Opening a pipe would otherwise wait for its other end. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) return (Bytes){NULL, 0};
    Bytes bytes = map_fd(fd);
    int error = errno;
    close(fd);
    errno = error;
    return bytes;
}

void unmap_file(Bytes bytes) {
    if (bytes.length > 0) munmap((void *)bytes.data, bytes.length);
}

bool read_whole_file(const char *path, Buffer *contents) {
    buffer_append(contents, "", 0);
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    char chunk[BUFSIZ];
    while (!feof(file) && !ferror(file)) {
        buffer_append(contents, chunk, fread(chunk, 1, sizeof chunk, file));
    }
    bool is_read = !ferror(file);
    fclose(file);
    return is_read;
}
