/* Monitors. A bit in the object says that it is locked; the owner's lock records say by whom and
 * how often. Only contention and waiting cost more than that. */
#ifndef VITRO_RUNTIME_MONITOR_H
#define VITRO_RUNTIME_MONITOR_H

#include "vitro/heap/object.h"
#include "vitro/thread/thread.h"

/* The common cases, which neither switch threads nor throw. False if the full function is needed.
 */
static inline bool monitor_try_enter(Thread *thread, Object *object, Frame *frame) {
    uint32_t count = thread->lock_count;
    bool is_locked = object->header & HEADER_LOCKED;
    if (count == thread->lock_capacity) return false;
    if (is_locked && (count == 0 || thread->locks[count - 1].object != object)) return false;
    object->header |= HEADER_LOCKED;
    thread->locks[count] = (LockRecord){object, frame, is_locked};
    thread->lock_count = count + 1;
    return true;
}

static inline bool monitor_try_exit(Thread *thread, Object *object) {
    if (thread->lock_count == 0) return false;
    const LockRecord *last = &thread->locks[thread->lock_count - 1];
    if (last->object != object || (object->header & HEADER_AWAITED)) return false;
    if (!last->is_recursive) object->header &= ~(uint64_t)HEADER_LOCKED;
    thread->lock_count--;
    return true;
}

/* May switch threads, and so collect. Always ends with the monitor owned. */
void monitor_enter(Thread *thread, Object *object, Frame *frame);
/* Undoes the latest entry. False, with nothing thrown, if the thread is not the owner. It neither
 * switches threads nor collects, so the loop may call it for a stopped thread. */
bool monitor_exit(Thread *thread, Object *object);

bool monitor_is_owned_by(const Thread *thread, const Object *object);
Thread *monitor_owner(const Object *object);
/* The monitor that the thread waits to enter, or waits on; else NULL. */
Object *monitor_awaited_by(const Thread *thread);

/* As Object's methods, with their exceptions. */
void monitor_wait(Thread *thread, Object *object, int64_t milliseconds);
void monitor_notify(Thread *thread, Object *object, bool all);

#endif
