/* System calls that are not journaled. The program sees the outside only through outside.h. */
#ifndef VITRO_OUTSIDE_SYSTEM_H
#define VITRO_OUTSIDE_SYSTEM_H

#include "vitro/base/table.h"
#include "vitro/outside/outside.h"

#include <time.h>

static inline int64_t clock_read(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

#endif
