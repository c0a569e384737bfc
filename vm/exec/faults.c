/* The exceptions that instructions throw themselves. */
#include "slow_paths.h"
#include "vitro/outside/tuning.h"
#include "vitro/runtime/throw.h"

Resumption slow_null_pointer(Thread *thread, __attribute__((unused)) Frame *frame) {
    throw_null_pointer(thread);
    return THROWN;
}

Resumption slow_index_out_of_bounds(Thread *thread, Frame *frame) {
    const Array *array = (Array *)frame_slot(frame, frame->position->left)->as_object;
    throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException",
              "Index %d out of bounds for length %d",
              frame_slot(frame, frame->position->right)->as_int, array->length);
    return THROWN;
}

Resumption slow_division_by_zero(Thread *thread, __attribute__((unused)) Frame *frame) {
    throw_new(thread, "java/lang/ArithmeticException", "/ by zero");
    return THROWN;
}

Resumption slow_stack_overflow(Thread *thread, __attribute__((unused)) Frame *frame) {
    tuning_note_overflow();
    throw_stack_overflow(thread);
    return THROWN;
}

Resumption slow_throw(Thread *thread, Frame *frame) {
    thread->exception = frame_slot(frame, frame->position->left)->as_object;
    if (!thread->exception) throw_null_pointer(thread);
    return THROWN;
}
