#include "locking.h"

#include "resuming.h"
#include "slow_paths.h"
#include "vitro/exec/mounting.h"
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

static Resumption go_on_after_entry(Thread *thread, const Frame *frame) {
    if (UNLIKELY(thread->async_exception)) {
        /* Thread.stop arrived while the thread waited. The exception handler that would unlock a
         * block covers only the bytecodes after this one, so unlock here. */
        if (frame->position->operation == OP_LOCK) {
            monitor_exit(thread, thread->locks[thread->lock_count - 1].object);
        }
        thread_throw_if_stopped(thread);
    }
    return thread->exception ? THROWN : resume_after(thread);
}

Resumption resume_locking(Thread *thread, Frame *frame) {
    if (monitor_is_locked(thread->awaited)) virtual_thread_yield(thread, THREAD_BLOCKED, NULL);
    monitor_finish_entry(thread, frame);
    monitor_report_entry(thread);
    return go_on_after_entry(thread, frame);
}

static Resumption enter(Thread *thread, Frame *frame, Object *object) {
    bool must_wait = monitor_is_locked(object) && !monitor_is_owned_by(thread, object);
    if (must_wait && thread_unmounts_at_monitors(thread)) {
        monitor_begin_entry(thread, monitor_report_contention(thread, object), true);
        return resume_locking(thread, frame);
    }
    monitor_enter(thread, object, frame);
    return go_on_after_entry(thread, frame);
}

Resumption slow_lock(Thread *thread, Frame *frame) {
    return enter(thread, frame, frame_slot(frame, frame->position->left)->as_object);
}

Resumption slow_unlock(Thread *thread, Frame *frame) {
    Object *object = frame_slot(frame, frame->position->left)->as_object;
    return monitor_exit(thread, object) ? resume_after(thread) : throw_unbalanced(thread);
}

Resumption slow_lock_method(Thread *thread, Frame *frame) {
    return enter(thread, frame, method_monitor(frame));
}

Resumption slow_unlock_method(Thread *thread, Frame *frame) {
    bool is_balanced = locks_held_by_top_frame(thread, frame) == (uint32_t)frame->position->right;
    if (!is_balanced) return throw_unbalanced(thread);
    release_top_frame_locks(thread);
    return resume_after(thread);
}
