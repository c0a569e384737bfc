/* The slow paths of type checks, taken when a check fails or its result is not cached yet. Calling
 * method_cache_is_subtype caches it. */
#include "method_cache.h"
#include "slow_paths.h"
#include "vitro/runtime/throw.h"

static Class *class_in(const Frame *frame, int32_t offset) {
    return frame_slot(frame, offset)->as_object->class;
}

Resumption slow_cast(Thread *thread, Frame *frame) {
    Class *actual = class_in(frame, frame->position->left);
    if (method_cache_is_subtype(actual, frame->position->class)) return resume_after(thread);
    throw_class_cast(thread, actual, frame->position->class);
    return THROWN;
}

Resumption slow_instance_of(Thread *thread, Frame *frame) {
    method_cache_is_subtype(class_in(frame, frame->position->left), frame->position->class);
    return resume_again(thread);
}

Resumption slow_put_element(Thread *thread, Frame *frame) {
    const Class *actual = class_in(frame, frame->position->result);
    if (method_cache_is_subtype(actual, class_in(frame, frame->position->left)->component)) {
        return resume_again(thread);
    }
    throw_new(thread, "java/lang/ArrayStoreException", "%s", class_external_name(actual));
    return THROWN;
}
