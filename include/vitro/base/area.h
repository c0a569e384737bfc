/* The world's address range, as the heap, the threads and history see it: an area for the blocks of
 * world_allocate, one for the heap, and one for stacks. A page costs memory only once it is
 * touched, and each area is used from its start, so the used part is a few long runs. */
#ifndef VITRO_BASE_AREA_H
#define VITRO_BASE_AREA_H

#include "vitro/base/types.h"

#define KILOBYTE ((size_t)1 << 10)
#define MEGABYTE ((size_t)1 << 20)
#define GIGABYTE ((size_t)1 << 30)

/* A multiple of every page size that Linux uses. */
#define PAGE_MULTIPLE (64 * KILOBYTE)

typedef struct Area {
    char *start;
    size_t size;
} Area;

/* Is shown a run of the world's memory that a checkpoint must keep. */
typedef void (*AreaVisitor)(Area used, void *context);

/* How many times the maximum heap size the heap's area holds, and how much more: each space has
 * room for the worst case, so that no collection can fail halfway. */
enum { HEAP_AREA_FACTOR = 5, HEAP_AREA_EXTRA = 64 << 20 };

Area world_heap_area(void);
/* The blocks, and so every WORLD_STATE. */
Area world_used_blocks(void);

/* Starts afresh to notice writes to the blocks and the heap, or stops. Meanwhile no system call can
 * write to a part that has not been written, and no foreign code may take over SIGSEGV. */
void world_watch_writes(bool watches);
/* Whether the aligned megabyte around the address is known to be as it was at that start. */
bool world_is_unwritten(const char *address);

/* Zeroed address space outside the world. Failing is fatal. */
Area area_reserve(size_t size);
void area_release(Area area);
/* Gives the whole pages within the area back to the system. They then read as zeros. */
void area_discard(Area area);

/* Room for a thread's stacks, above a guard page. What it holds at first is undefined. */
typedef struct Stack {
    Area area;
    struct Stack *next_free;
} Stack;

/* NULL if there is no room. */
Stack *stack_allocate(size_t size);
/* A thread may release the stack that it runs on: it stays whole until the next stack call. */
void stack_release(Stack *stack);

/* `alignment` is a power of two. */
static inline size_t align_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

static inline size_t smaller_size(size_t first, size_t second) {
    return first < second ? first : second;
}

static inline size_t larger_size(size_t first, size_t second) {
    return first > second ? first : second;
}

#endif
