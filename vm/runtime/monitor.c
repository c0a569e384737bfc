#include "vitro/runtime/monitor.h"

#include "vitro/heap/handle.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/throw.h"

static void enter_contended(Thread *thread, Object *object, Frame *frame) {
    HOLD(object);
    thread->blocked_count++;
    /* Observers see the thread as blocked, though it is still running. */
    thread->awaited = object;
    thread_set_state(thread, THREAD_BLOCKED);
    NOTIFY(monitor_contended, thread, object);
    thread_set_state(thread, THREAD_RUNNABLE);
    monitor_await_entry(thread, object, frame);
    NOTIFY(monitor_entered, thread, object);
    thread_stand_while_suspended(thread);
}

void monitor_enter(Thread *thread, Object *object, Frame *frame) {
    if (!monitor_enter_if_free(thread, object, frame)) enter_contended(thread, object, frame);
}

bool monitor_check_owner(Thread *thread, const Object *object) {
    if (monitor_is_owned_by(thread, object)) return true;
    throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    return false;
}

void monitor_notify(Thread *thread, Object *object, bool all) {
    if (monitor_check_owner(thread, object)) monitor_wake_waiters(object, all);
}
