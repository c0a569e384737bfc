/* Allocations that need the heap's help. */
#include "slow_paths.h"
#include "vitro/heap.h"
#include "vitro/jdk.h"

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

/* It recurses at most 255 deep. */
static Array *new_nested_arrays(Thread *thread, Class *class, const Slot *lengths, int count) {
    Array *array = heap_new_array(thread, class, lengths[0].as_int);
    HOLD(array);
    for (int32_t i = 0; array && count > 1 && i < array->length; i++) {
        Array *element = new_nested_arrays(thread, class->component, lengths + 1, count - 1);
        if (!element) return NULL;
        array_set_reference(array, i, &element->object);
    }
    return array;
}

Resumption slow_new_nested_arrays(Thread *thread, Frame *frame) {
    const Instruction *instruction = frame->position;
    const Slot *lengths = frame_slot(frame, instruction->left);
    /* Even a length that an earlier 0 makes unused must not be negative. */
    for (int i = 0; i < instruction->right; i++) {
        if (lengths[i].as_int >= 0) continue;
        throw_new(thread, "java/lang/NegativeArraySizeException", "%d", lengths[i].as_int);
        return THROWN;
    }
    return produce(thread,
                   new_nested_arrays(thread, instruction->class, lengths, instruction->right));
}

Resumption slow_register_finalizer(Thread *thread, Frame *frame) {
    jdk_register_finalizer(thread, frame_locals(frame)[0].as_object);
    return thread->exception ? THROWN : resume_after(thread);
}
