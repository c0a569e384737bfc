#include "system.h"

#include <errno.h>
#include <unistd.h>

bool write_fully(int fd, Bytes bytes) {
    while (bytes.length > 0) {
        ssize_t written = write(fd, bytes.data, bytes.length);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        bytes = (Bytes){bytes.data + written, bytes.length - (size_t)written};
    }
    return true;
}
