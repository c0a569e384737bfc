/* System calls that are not journaled. The program sees the outside only through outside.h. */
#ifndef VITRO_OUTSIDE_SYSTEM_H
#define VITRO_OUTSIDE_SYSTEM_H

#include "vitro/types.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS_PER_SECOND = 1000000000 };

static inline int64_t clock_read(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

/* False, with errno set, if not all could be written. */
static inline bool write_fully(int descriptor, Bytes bytes) {
    while (bytes.length > 0) {
        ssize_t written = write(descriptor, bytes.data, bytes.length);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        bytes = (Bytes){bytes.data + written, bytes.length - (size_t)written};
    }
    return true;
}

#endif
