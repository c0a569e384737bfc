#include "locking.h"

#include "slow_paths.h"
#include "vitro/runtime/throw.h"

void release_top_frame_locks(Thread *thread) {
    uint32_t held = locks_held_by_top_frame(thread, thread->frame);
    for (uint32_t i = thread->lock_count; held > 0; i--) {
        if (thread->locks[i - 1].frame != thread->frame) continue;
        monitor_exit(thread, thread->locks[i - 1].object);
        held--;
    }
}

static Resumption throw_unbalanced(Thread *thread) {
    throw_new(thread, "java/lang/IllegalMonitorStateException", NULL);
    return THROWN;
}

Resumption slow_lock(Thread *thread, Frame *frame) {
    monitor_enter(thread, frame_slot(frame, frame->position->left)->as_object, frame);
    if (UNLIKELY(thread->async_exception)) {
        /* Thread.stop arrived while the thread waited. The exception handler that would unlock
         * covers only the bytecodes after this one, so unlock here. */
        monitor_exit(thread, thread->locks[thread->lock_count - 1].object);
        thread_throw_if_stopped(thread);
    }
    return thread->exception ? THROWN : resume_after(thread);
}

Resumption slow_unlock(Thread *thread, Frame *frame) {
    Object *object = frame_slot(frame, frame->position->left)->as_object;
    return monitor_exit(thread, object) ? resume_after(thread) : throw_unbalanced(thread);
}

Resumption slow_lock_method(Thread *thread, Frame *frame) {
    monitor_enter(thread, method_monitor(frame), frame);
    thread_throw_if_stopped(thread);
    return thread->exception ? THROWN : resume_after(thread);
}

Resumption slow_unlock_method(Thread *thread, Frame *frame) {
    bool is_balanced = locks_held_by_top_frame(thread, frame) == (uint32_t)frame->position->right;
    if (!is_balanced) return throw_unbalanced(thread);
    release_top_frame_locks(thread);
    return resume_after(thread);
}
