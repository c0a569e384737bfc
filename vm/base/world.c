/* Reserves the world's range, and divides it into areas. */
#include "vitro/base/world.h"

#include "base.h"
#include "vitro/base/machine.h"
#include "vitro/base/release.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define LARGEST_BLOCK_AREA (4 * GIGABYTE)
#define LARGEST_STACK_AREA (512 * GIGABYTE)
/* More than any address space holds, and small enough for sums of sizes not to overflow. */
#define LARGEST_HEAP (SIZE_MAX >> 8)
/* The JDK's lib/modules is mapped there twice, and malloc reserves 64 MB for each OS thread. */
#define SMALLEST_OUTSIDE (512 * MEGABYTE)
/* Of all but the heap. */
#define SMALLEST_REST (SMALLEST_OUTSIDE + 128 * MEGABYTE)

enum { MAXIMUM_STATES = 128 };

/* The sizes of the areas, in the order of their addresses. */
typedef struct Layout {
    size_t blocks;
    size_t heap;
    size_t stacks;
} Layout;

static struct {
    void **pointer;
    size_t size;
} states[MAXIMUM_STATES];
static size_t state_count;
static Area heap_area;

void world_register_state(void **pointer, size_t size) {
    if (state_count == MAXIMUM_STATES) fatal("there are more WORLD_STATEs than MAXIMUM_STATES");
    states[state_count].pointer = pointer;
    states[state_count].size = size;
    state_count++;
}

static char *reserve(size_t size, int protection) {
    void *start = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

static size_t heap_area_size(size_t maximum_heap_size, size_t eighths) {
    return align_up(maximum_heap_size / 8 * eighths + HEAP_AREA_EXTRA, GRANULE_SIZE);
}

static bool is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

static _Noreturn void refuse_to_start(size_t maximum_heap_size, size_t allowed) {
    printf("Error occurred during initialization of VM\n"
           "Could not reserve enough space for %zu%sKB object heap\n",
           maximum_heap_size / KILOBYTE, jdk_is(JDK_25) ? " " : "");
    if (allowed < SIZE_MAX && (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA))) {
        size_t needed = heap_area_size(maximum_heap_size, TIGHT_HEAP_EIGHTHS) + SMALLEST_REST;
        printf("Vitro needs %zuKB of address space for that, and the limits leave %zuKB\n",
               needed / KILOBYTE, allowed / KILOBYTE);
    }
    exit(EXIT_FAILURE);
}

/* Where address space is rationed, the heap gets what it needs. A third of the rest is left outside
 * the world, for libraries, mapped files and OS threads. Blocks and stacks share the remainder. */
static Layout lay_out_within(size_t maximum_heap_size, size_t allowed) {
    size_t heap = heap_area_size(maximum_heap_size, ROOMY_HEAP_EIGHTHS);
    if (heap > allowed / 4) heap = heap_area_size(maximum_heap_size, TIGHT_HEAP_EIGHTHS);
    if (heap + SMALLEST_REST > allowed) refuse_to_start(maximum_heap_size, allowed);
    size_t rest = allowed - heap;
    rest -= larger_size(rest / 3, SMALLEST_OUTSIDE);
    size_t blocks = LARGEST_BLOCK_AREA;
    while (blocks > rest / 3) {
        blocks /= 2;
    }
    return (Layout){blocks, heap, (rest - blocks) & ~(GRANULE_SIZE - 1)};
}

static Layout lay_out(size_t maximum_heap_size) {
    if (maximum_heap_size > LARGEST_HEAP) refuse_to_start(maximum_heap_size, SIZE_MAX);
    Layout ample = {LARGEST_BLOCK_AREA, heap_area_size(maximum_heap_size, ROOMY_HEAP_EIGHTHS),
                    LARGEST_STACK_AREA};
    size_t wanted = 2 * (ample.blocks + ample.heap + ample.stacks);
    size_t allowed = machine_address_space(wanted);
    return allowed == wanted ? ample : lay_out_within(maximum_heap_size, allowed);
}

/* `alignment` is a power of two. NULL if there is no room. */
static char *reserve_aligned(size_t size, size_t alignment) {
    char *start = reserve(size + alignment, PROT_NONE);
    if (!start) return NULL;
    size_t skipped = align_up((uintptr_t)start, alignment) - (uintptr_t)start;
    if (skipped > 0) munmap(start, skipped);
    munmap(start + skipped + size, alignment - skipped);
    return start + skipped;
}

void world_create(size_t maximum_heap_size) {
    Layout layout = lay_out(maximum_heap_size);
    size_t writable_size = layout.blocks + layout.heap;
    /* Aligned to its own size, the area of blocks lies within one aligned span of 4 GB. */
    char *start = reserve_aligned(writable_size + layout.stacks, layout.blocks);
    if (!start || mprotect(start, writable_size, PROT_READ | PROT_WRITE) != 0) {
        refuse_to_start(maximum_heap_size, SIZE_MAX);
    }

    heap_area = (Area){start + layout.blocks, layout.heap};
    writes_create((Area){start, writable_size});
    blocks_create((Area){start, layout.blocks});
    for (size_t i = 0; i < state_count; i++) {
        *states[i].pointer = world_allocate(states[i].size);
    }
    stacks_create((Area){start + writable_size, layout.stacks});
    fatal_catch_faults();
}

/* A fifth of the limit makes a heap whose area takes less than half of it. */
size_t world_fit_default_heap(size_t wanted) {
    enum { LIMIT_PER_HEAP = 5 };
    if (wanted > LARGEST_HEAP) return wanted;
    size_t allowed = machine_address_space(wanted * LIMIT_PER_HEAP + SMALLEST_REST);
    size_t fitting = (larger_size(allowed, SMALLEST_REST) - SMALLEST_REST) / LIMIT_PER_HEAP;
    return fitting == wanted ? wanted : larger_size(fitting & ~(GRANULE_SIZE - 1), GRANULE_SIZE);
}

Area world_heap_area(void) {
    return heap_area;
}

Area area_reserve(size_t size) {
    char *start = reserve(size, PROT_READ | PROT_WRITE);
    if (!start) fatal("cannot reserve %zu bytes: %s", size, strerror(errno));
    return (Area){start, size};
}

Area area_reserve_stack(size_t size) {
    char *start = reserve(size, PROT_READ | PROT_WRITE);
    if (start) mprotect(start, PAGE_MULTIPLE, PROT_NONE);
    return (Area){start, size};
}

void area_release(Area area) {
    munmap(area.start, area.size);
}

void area_discard(Area area) {
    size_t skipped = align_up((uintptr_t)area.start, PAGE_MULTIPLE) - (uintptr_t)area.start;
    if (area.size < skipped + PAGE_MULTIPLE) return;
    size_t size = (area.size - skipped) & ~(PAGE_MULTIPLE - 1);
    writes_note((Area){area.start + skipped, size});
    madvise(area.start + skipped, size, MADV_DONTNEED);
}
