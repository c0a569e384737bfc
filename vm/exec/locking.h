/* The monitors that frames hold. A frame's lock records follow those of its callers. */
#ifndef VITRO_EXEC_LOCKING_H
#define VITRO_EXEC_LOCKING_H

#include "vitro/exec/frame.h"
#include "vitro/runtime/monitor.h"

/* What a synchronized method locks, as it starts. */
static inline Object *method_monitor(const Frame *frame) {
    if (method_is_static(frame->method)) return frame->method->owner->mirror;
    return frame_locals(frame)[0].as_object;
}

static inline uint32_t locks_held_by_top_frame(const Thread *thread, const Frame *frame) {
    uint32_t held = 0;
    for (uint32_t i = thread->lock_count; i > 0; i--) {
        const Frame *holder = thread->locks[i - 1].frame;
        if (holder == frame) {
            held++;
        } else if (holder) {
            break;
        }
    }
    return held;
}

/* Exits every monitor that the top frame holds. It neither collects nor switches threads. */
void release_top_frame_locks(Thread *thread);

#endif
