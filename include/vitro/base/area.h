/* How the world's address range is divided: one area for the blocks of world_allocate, one for the
 * heap, and one for threads' stacks. A page costs memory only once it is touched. Each area is
 * filled from its start, so a checkpoint has only a few long runs to copy. */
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

/* A callback that receives each run of the world's memory that a checkpoint must copy. */
typedef void (*AreaVisitor)(Area used, void *context);

/* The heap's area is so many eighths of the maximum heap size, plus the extra. In the roomy area
 * each space could hold the whole heap. The tight one, for where address space is rationed, has
 * room for an Eden of the default size. In both, no collection can fail halfway. */
enum { ROOMY_HEAP_EIGHTHS = 34, TIGHT_HEAP_EIGHTHS = 18, HEAP_AREA_EXTRA = 32 << 20 };

Area world_heap_area(void);
/* The used part of the area of world_allocate, which includes every WORLD_STATE. */
Area world_used_blocks(void);

/* Tracks which parts of the blocks and the heap are written from now on. Tracking write-protects
 * the memory for good. So a system call may only write to a block that was allocated since the last
 * call of this function, and native code must not replace the handler of SIGSEGV. */
void world_watch_writes(void);
/* Whether the aligned megabyte around the address is known to be unchanged since that call. */
bool world_is_unwritten(const char *address);
/* Roughly how much of the area has been written both since that call and before it. */
size_t world_rewritten_bytes(Area area);

/* Reserves zeroed address space outside the world. Failure is fatal. */
Area area_reserve(size_t size);
/* Reserves a C stack outside the world, whose lowest part is a guard. Its start is NULL if there is
 * no room. */
Area area_reserve_stack(size_t size);
void area_release(Area area);
/* Gives the whole pages within the area back to the system. They then read as zeros. */
void area_discard(Area area);

/* Memory for a thread's two stacks. Its first contents are undefined. */
typedef struct Stack {
    Area area;
    struct Stack *next_free;
} Stack;

/* NULL if there is no room. */
Stack *stack_allocate(size_t size);
/* A thread may release the stack that it is running on: the memory stays intact until the next call
 * of stack_allocate or stack_release. */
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
