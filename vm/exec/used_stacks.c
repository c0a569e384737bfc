/* Finds the part of each thread's stacks that a checkpoint must copy. */
#include "vitro/exec/frame.h"
#include "vitro/thread/thread.h"

char *frames_end(const Thread *thread) {
    Frame *frame = thread->frame;
    if (!frame) return (char *)thread->stack_base;
    size_t operands = frame->method ? frame->method->info->max_stack : ARGUMENT_SLOT_LIMIT;
    return (char *)(frame_operands(frame) + operands + 1);
}

void threads_visit_used_stacks(AreaVisitor visit, void *context) {
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        char *bottom = thread_native_stack_pointer(thread);
        visit((Area){bottom, (size_t)(frames_end(thread) - bottom)}, context);
    }
}
