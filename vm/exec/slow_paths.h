/* Slow paths do all that a handler cannot: they may collect, throw and switch threads. Meanwhile a
 * debugger may change the frame's form, so a slow path must read frame->position again after any of
 * those. */
#ifndef VITRO_EXEC_SLOW_PATHS_H
#define VITRO_EXEC_SLOW_PATHS_H

#include "instruction.h"
#include "vitro/thread/thread.h"

/* Runs the top frame's instruction once more. Its probe has fired already, and does not again. */
static inline Resumption resume_again(const Thread *thread) {
    return (Resumption){operation_handlers[thread->frame->position->operation]};
}

static inline Resumption resume_at(const Thread *thread, const Instruction *instruction) {
    thread->frame->position = instruction;
    return (Resumption){instruction->handler};
}

static inline Resumption resume_after(const Thread *thread) {
    return resume_at(thread, thread->frame->position + 1);
}

#define THROWN ((Resumption){NULL})

/* faults.c */
Resumption slow_null_pointer(Thread *thread, Frame *frame);
Resumption slow_index_out_of_bounds(Thread *thread, Frame *frame);
Resumption slow_division_by_zero(Thread *thread, Frame *frame);
Resumption slow_stack_overflow(Thread *thread, Frame *frame);
Resumption slow_throw(Thread *thread, Frame *frame);

/* type_checks.c */
Resumption slow_cast(Thread *thread, Frame *frame);
Resumption slow_instance_of(Thread *thread, Frame *frame);
Resumption slow_put_element(Thread *thread, Frame *frame);

/* allocation.c */
Resumption slow_new(Thread *thread, Frame *frame);
Resumption slow_new_array(Thread *thread, Frame *frame);
Resumption slow_new_nested_arrays(Thread *thread, Frame *frame);
Resumption slow_register_finalizer(Thread *thread, Frame *frame);

/* locking.c */
Resumption slow_lock(Thread *thread, Frame *frame);
Resumption slow_unlock(Thread *thread, Frame *frame);
Resumption slow_lock_method(Thread *thread, Frame *frame);
Resumption slow_unlock_method(Thread *thread, Frame *frame);

/* link.c and link_calls.c */
Resumption slow_link(Thread *thread, Frame *frame);
Resumption slow_link_call(Thread *thread, Frame *frame);
Resumption slow_select(Thread *thread, Frame *frame);
Resumption slow_select_member(Thread *thread, Frame *frame);

/* stops.c */
Resumption slow_end_slice(Thread *thread, Frame *frame);
Resumption slow_end_slice_in_loop(Thread *thread, Frame *frame);
Resumption slow_leave_subroutine(Thread *thread, Frame *frame);
Resumption slow_probe(Thread *thread, Frame *frame);
Resumption slow_entry_probe(Thread *thread, Frame *frame);
/* Reports a field access to the observers. Returns false if the access must not go ahead, and
 * `resumption` then says where the thread goes on. */
bool report_field_access(Thread *thread, Field *field, Resumption *resumption);

/* redirect.c */
Resumption slow_missing_member(Thread *thread, Frame *frame);

/* plan.c */
Resumption slow_plan(Thread *thread, Frame *frame);

/* natives.c */
Resumption slow_native(Thread *thread, Frame *frame);

/* For a thread that needs a tick and has none left. It may switch threads and throw. In the replay
 * of a file, this is where a stack overflows as the recorded one did. */
void await_tick(Thread *thread);

#endif
