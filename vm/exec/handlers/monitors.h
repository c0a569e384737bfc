/* Monitors, where nobody contends for them. */
#ifndef VITRO_EXEC_HANDLERS_MONITORS_H
#define VITRO_EXEC_HANDLERS_MONITORS_H

#include "../locking.h"
#include "machine.h"

OPERATION(LOCK) {
    Object *object = left(vm)->as_object;
    if (UNLIKELY(!object)) return leave_for(vm, slow_null_pointer);
    if (UNLIKELY(!monitor_try_enter(vm.thread, object, vm.frame))) return leave_for(vm, slow_lock);
    return proceed(vm);
}

OPERATION(UNLOCK) {
    Object *object = left(vm)->as_object;
    if (UNLIKELY(!object)) return leave_for(vm, slow_null_pointer);
    if (UNLIKELY(!monitor_try_exit(vm.thread, object))) return leave_for(vm, slow_unlock);
    return proceed(vm);
}

/* Starts a synchronized method. */
OPERATION(LOCK_METHOD) {
    if (UNLIKELY(!monitor_try_enter(vm.thread, method_monitor(vm.frame), vm.frame))) {
        return leave_for(vm, slow_lock_method);
    }
    return proceed(vm);
}

/* Precedes each return of a method that uses monitors. `right` is how many it should still hold:
 * one if it is synchronized, else none. */
OPERATION(UNLOCK_METHOD) {
    Thread *thread = vm.thread;
    uint32_t held = locks_held_by_top_frame(thread, vm.frame);
    if (UNLIKELY(held != (uint32_t)vm.instruction->right)) return leave_for(vm, slow_unlock_method);
    if (held && UNLIKELY(!monitor_try_exit(thread, thread->locks[thread->lock_count - 1].object))) {
        return leave_for(vm, slow_unlock_method);
    }
    return proceed(vm);
}

#endif
