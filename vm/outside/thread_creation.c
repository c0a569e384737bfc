/* Whether a thread can be created depends on the machine, and on this release's stack sizes. So the
 * answer is journaled. */
#include "vitro/base/world.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/tuning.h"
#include "vitro/thread/virtual.h"

#define LARGEST_STACK (16 * GIGABYTE)

static Stack *allocate_as_recorded(size_t size) {
    Stack *stack = thread_allocate_stacks(size);
    bool had_room = outside_known_number(stack != NULL);
    if (had_room && !stack) journal_diverged("there is no room for a thread's stack");
    if (!had_room && stack) stack_release(stack);
    return had_room ? stack : NULL;
}

Thread *thread_create(size_t stack_size, ThreadBody body, void *argument) {
    if (!stack_size) stack_size = options.stack_size;
    /* A scratch copy of the past must not place guard pages, which would outlast it. */
    if (stack_size > LARGEST_STACK || journal_mode == JOURNAL_SCRATCH) return NULL;
    stack_size = tuning_stack_size(stack_size);
    Stack *stack = allocate_as_recorded(stack_size);
    return stack ? thread_start(stack, stack_size, body, argument) : NULL;
}

bool thread_make_carrier(Thread *thread) {
    if (thread_has_spare_stacks(thread)) return true;
    if (journal_mode == JOURNAL_SCRATCH) return false;
    size_t size = tuning_stack_size(options.stack_size);
    Stack *stack = allocate_as_recorded(size);
    if (stack) thread_set_spare_stacks(thread, stack, size);
    return stack != NULL;
}
