/* Allocates threads' stacks from their area. A stack keeps its place and size permanently, and is
 * only ever reused whole. That is because a checkpoint does not restore page protections, so the
 * guard pages must be right for every moment. */
#include "base.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"

#include <sys/mman.h>

#define GUARD_SIZE PAGE_MULTIPLE

/* This many free stacks keep their pages, for programs that start and end threads all the time. */
enum { WARM_STACKS = 16 };
/* A guard page costs two of the process's 65,530 mappings, for good. So only this many stacks get
 * one, and the others share a single mapping. Calls check the depth of both of a thread's stacks,
 * so a guard page only catches a fault of Vitro's own. */
enum { GUARDED_STACKS = 128 };

typedef struct Stacks {
    Area unused;
    Table free_by_size;
    size_t free_count;
    size_t carved_count;
} Stacks;

static WORLD_STATE(Stacks, stacks);

void stacks_create(Area area) {
    stacks->unused = area;
}

static Stack *carve_stack(size_t size) {
    size_t guard_size = stacks->carved_count < GUARDED_STACKS ? GUARD_SIZE : 0;
    if (size + guard_size > stacks->unused.size) return NULL;
    Area area = {stacks->unused.start + guard_size, size};
    if (mprotect(area.start, area.size, PROT_READ | PROT_WRITE) != 0) return NULL;
    /* One huge page for each of thousands of threads would take gigabytes. */
    madvise(area.start, area.size, MADV_NOHUGEPAGE);
    stacks->unused.start += size + guard_size;
    stacks->unused.size -= size + guard_size;
    stacks->carved_count++;

    Stack *stack = world_allocate(sizeof(Stack));
    stack->area = area;
    return stack;
}

Stack *stack_allocate(size_t size) {
    size = align_up(size, PAGE_MULTIPLE);
    Stack *stack = table_remove(&stacks->free_by_size, size);
    if (!stack) return carve_stack(size);
    if (stack->next_free) table_put(&stacks->free_by_size, size, stack->next_free);
    stacks->free_count--;
    return stack;
}

void stack_release(Stack *stack) {
    stack->next_free = table_get(&stacks->free_by_size, stack->area.size);
    table_put(&stacks->free_by_size, stack->area.size, stack);
    stacks->free_count++;
    if (stack->next_free && stacks->free_count > WARM_STACKS) area_discard(stack->next_free->area);
}
