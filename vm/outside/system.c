#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool write_fully(int descriptor, Bytes bytes) {
    while (bytes.length > 0) {
        ssize_t written = write(descriptor, bytes.data, bytes.length);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        bytes = (Bytes){bytes.data + written, bytes.length - (size_t)written};
    }
    return true;
}

static Bytes map_descriptor(int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return (Bytes){NULL, 0};
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
        return (Bytes){NULL, 0};
    }
    size_t size = (size_t)status.st_size;
    void *data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : "";
    return data == MAP_FAILED ? (Bytes){NULL, 0} : (Bytes){data, size};
}

Bytes map_file(const char *path) {
    /* Opening a pipe would otherwise wait for its other end. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return (Bytes){NULL, 0};
    Bytes bytes = map_descriptor(descriptor);
    int error = errno;
    close(descriptor);
    errno = error;
    return bytes;
}
