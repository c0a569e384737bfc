#include "vitro/base/machine.h"

#include "vitro/base/area.h"

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#define PROBE_PRECISION (16 * MEGABYTE)

/* Read once, since a program may ask often, and when it has no file descriptor left. */
static ContainerLimits own_limits(bool heeds_container) {
    static ContainerLimits limits;
    if (!heeds_container) return (ContainerLimits){SIZE_MAX, SIZE_MAX};
    if (!limits.processors) limits = container_limits("");
    return limits;
}

size_t machine_memory(bool heeds_container) {
    size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return smaller_size(physical, own_limits(heeds_container).memory);
}

size_t machine_processors(bool heeds_container) {
    /* Native code may have pinned the calling OS thread, so this asks about the first one. */
    cpu_set_t allowed;
    long count = sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return smaller_size((size_t)count, own_limits(heeds_container).processors);
}

static bool can_map(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start != MAP_FAILED && munmap(start, size) == 0;
}

size_t machine_address_space(size_t wanted) {
    if (can_map(wanted)) return wanted;
    size_t possible = 0;
    for (size_t refused = wanted; refused - possible > PROBE_PRECISION;) {
        size_t middle = possible + (refused - possible) / 2;
        *(can_map(middle) ? &possible : &refused) = middle;
    }
    return possible;
}
