/* The slow paths of allocation, taken when the interpreter cannot simply bump the heap's
 * pointer. */
#include "slow_paths.h"
#include "vitro/heap/heap.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/throw.h"

static Resumption produce(const Thread *thread, void *object) {
    if (!object) return THROWN;
    *frame_slot(thread->frame, thread->frame->position->result) = object_value(object);
    return resume_after(thread);
}

Resumption slow_new(Thread *thread, Frame *frame) {
    return produce(thread, heap_new_object(thread, frame->position->class));
}

Resumption slow_new_array(Thread *thread, Frame *frame) {
    int32_t length = frame_slot(frame, frame->position->left)->as_int;
    return produce(thread, heap_new_array(thread, frame->position->class, length));
}

Resumption slow_new_nested_arrays(Thread *thread, Frame *frame) {
    const Instruction *instruction = frame->position;
    int32_t lengths[ARRAY_DIMENSION_LIMIT] = {0};
    for (int i = 0; i < instruction->right; i++) {
        lengths[i] = frame_slot(frame, instruction->left)[i].as_int;
        if (lengths[i] >= 0) continue;
        /* Every length is checked, even one that is never used because an earlier length is 0. */
        throw_new(thread, "java/lang/NegativeArraySizeException", "%d", lengths[i]);
        return THROWN;
    }
    return produce(thread,
                   heap_new_nested_arrays(thread, instruction->class, lengths, instruction->right));
}

Resumption slow_register_finalizer(Thread *thread, Frame *frame) {
    jdk_register_finalizer(thread, frame_locals(frame)[0].as_object);
    return thread->exception ? THROWN : resume_after(thread);
}
