/* Monitors. A bit in the object says that it is locked; the owner's lock records say by whom and
 * how often. Only contention and waiting cost more than that. This is the mechanism:
 * runtime/monitor.h adds the exceptions, and the reports to observers. */
#ifndef VITRO_THREAD_MONITOR_H
#define VITRO_THREAD_MONITOR_H

#include "vitro/base/object.h"
#include "vitro/base/table.h"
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

/* Undoes the latest entry. False, with nothing thrown, if the thread is not the owner. It neither
 * switches threads nor collects, so the loop may call it for a stopped thread. */
bool monitor_exit(Thread *thread, Object *object);

static inline bool monitor_is_locked(const Object *object) {
    return object->header & HEADER_LOCKED;
}

bool monitor_is_owned_by(const Thread *thread, const Object *object);
Thread *monitor_owner(const Object *object);
/* The monitor that the thread waits to enter, or waits on; else NULL. */
Object *monitor_awaited_by(const Thread *thread);

/* Enters the monitor, unless another thread owns it. It neither switches threads nor collects. */
bool monitor_enter_if_free(Thread *thread, Object *object, Frame *frame);
/* Switches threads until it has entered a monitor that another thread owns. */
void monitor_await_entry(Thread *thread, Object *object, Frame *frame);

typedef enum WaitResult { WAIT_NOTIFIED, WAIT_TIMED_OUT, WAIT_ROUSED } WaitResult;

/* For the owner: releases the monitor, blocks as thread_block does, and enters it again. */
WaitResult monitor_await_notification(Thread *thread, Object *object, int64_t nanoseconds);
/* For the owner: has the first waiting thread, or all of them, wait to enter instead. */
void monitor_wake_waiters(const Object *object, bool all);

/* The steps of monitor_await_entry and of monitor_await_notification, for a virtual thread that
 * `unmounts` between them. The last step of each blocks while thread->awaited is locked. */

void monitor_begin_entry(Thread *thread, Object *object, bool unmounts);
void monitor_finish_entry(Thread *thread, Frame *frame);

/* Releases the monitor, and notes in `entries` how the thread held it. */
void monitor_begin_wait(Thread *thread, Object *object, Buffer *entries);
/* Has the thread wait to enter instead, and returns whether it had been notified. */
bool monitor_end_wait(Thread *thread, bool unmounts);
void monitor_reenter(Thread *thread, Buffer *entries);

#endif
