#include "vitro/runtime/monitor.h"

#include "vitro/heap/handle.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/throw.h"

Object *monitor_report_contention(Thread *thread, Object *object) {
    HOLD(object);
    thread->blocked_count++;
    /* Observers see the thread as blocked, though it is still running. */
    thread->awaited = object;
    thread_set_state(thread, THREAD_BLOCKED);
    NOTIFY(monitor_contended, thread, object);
    thread_set_state(thread, THREAD_RUNNABLE);
    return object;
}

void monitor_report_entry(Thread *thread) {
    Object *object = thread->locks[thread->lock_count - 1].object;
    HOLD(object);
    NOTIFY(monitor_entered, thread, object);
    thread_stand_while_suspended(thread);
}

void monitor_enter(Thread *thread, Object *object, Frame *frame) {
    if (monitor_enter_if_free(thread, object, frame)) return;
    monitor_await_entry(thread, monitor_report_contention(thread, object), frame);
    monitor_report_entry(thread);
}

bool monitor_check_owner(Thread *thread, const Object *object) {
    if (monitor_is_owned_by(thread, object)) return true;
    throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    return false;
}

void monitor_notify(Thread *thread, Object *object, bool all) {
    if (monitor_check_owner(thread, object)) monitor_wake_waiters(object, all);
}
