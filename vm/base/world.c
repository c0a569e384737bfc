/* Reserves the world's range, and divides it into areas. */
#include "vitro/base/world.h"

#include "base.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define BLOCK_AREA_SIZE (4 * GIGABYTE)
#define LARGEST_STACK_AREA (512 * GIGABYTE)
#define SMALLEST_STACK_AREA GIGABYTE

enum { MAXIMUM_STATES = 128 };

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

static _Noreturn void refuse_to_start(size_t maximum_heap_size, size_t address_space) {
    printf("Error occurred during initialization of VM\n"
           "Could not reserve enough space for %zuKB object heap\n",
           maximum_heap_size / KILOBYTE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        printf("Vitro reserves %zuKB of address space for that, and ulimit -v allows %zuKB\n",
               address_space / KILOBYTE, (size_t)limit.rlim_cur / KILOBYTE);
    }
    exit(EXIT_FAILURE);
}

/* Where address space is rationed, as under Valgrind, there is room for fewer threads. */
static char *reserve_with_stacks(size_t size, size_t *stacks_size) {
    for (*stacks_size = LARGEST_STACK_AREA;; *stacks_size /= 2) {
        char *start = reserve(size + *stacks_size, PROT_NONE);
        if (start || *stacks_size == SMALLEST_STACK_AREA) return start;
    }
}

void world_create(size_t maximum_heap_size) {
    size_t heap_size = align_up(maximum_heap_size * HEAP_AREA_FACTOR + HEAP_AREA_EXTRA, MEGABYTE);
    size_t writable_size = BLOCK_AREA_SIZE + heap_size;
    size_t stacks_size;
    char *start = reserve_with_stacks(BLOCK_AREA_SIZE + writable_size, &stacks_size);
    size_t least = BLOCK_AREA_SIZE + writable_size + SMALLEST_STACK_AREA;
    if (!start || heap_size / HEAP_AREA_FACTOR < maximum_heap_size) {
        refuse_to_start(maximum_heap_size, least);
    }
    start += align_up((uintptr_t)start, BLOCK_AREA_SIZE) - (uintptr_t)start;
    if (mprotect(start, writable_size, PROT_READ | PROT_WRITE) != 0) {
        refuse_to_start(maximum_heap_size, least);
    }

    heap_area = (Area){start + BLOCK_AREA_SIZE, heap_size};
    writes_create((Area){start, writable_size});
    blocks_create((Area){start, BLOCK_AREA_SIZE});
    for (size_t i = 0; i < state_count; i++) {
        *states[i].pointer = world_allocate(states[i].size);
    }
    stacks_create((Area){start + writable_size, stacks_size});
    fatal_catch_faults();
}

Area world_heap_area(void) {
    return heap_area;
}

Area area_reserve(size_t size) {
    char *start = reserve(size, PROT_READ | PROT_WRITE);
    if (!start) fatal("cannot reserve %zu bytes: %s", size, strerror(errno));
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
