/* The clocks as they really are. The program sees them only through outside.h. */
#ifndef VITRO_OUTSIDE_CLOCK_H
#define VITRO_OUTSIDE_CLOCK_H

#include <stdint.h>
#include <time.h>

enum { NANOSECONDS_PER_SECOND = 1000000000 };

static inline int64_t clock_read(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

#endif
