#include "vitro/exec/mounting.h"

#include <string.h>

#include "resuming.h"
#include "vitro/base/release.h"
#include "vitro/base/world.h"
#include "vitro/runtime/observer.h"
#include "vitro/thread/monitor.h"

static Frame *moved(Frame *frame, ptrdiff_t distance) {
    return frame ? (Frame *)((char *)frame + distance) : NULL;
}

static void move_frames(Thread *thread, Area from, char *to) {
    ptrdiff_t distance = to - from.start;
    memcpy(to, from.start, from.size);
    thread->frame = moved(thread->frame, distance);
    for (Frame *frame = thread->frame; frame; frame = frame->caller) {
        frame->caller = moved(frame->caller, distance);
    }
    for (uint32_t i = 0; i < thread->lock_count; i++) {
        thread->locks[i].frame = moved(thread->locks[i].frame, distance);
    }
    thread->stack_base = (Slot *)to;
}

static Resumption slow_resume(Thread *thread, Frame *frame) {
    if (thread->state != THREAD_RUNNABLE) thread_set_state(thread, THREAD_RUNNABLE);
    if (!thread->rest_of_builtin) return resume_locking(thread, frame);
    return resume_native(thread, frame, thread->rest_of_builtin);
}

static SlowPath handle_resume(const Instruction *instruction, Frame *frame, Thread *thread,
                              int64_t ticks, double last) {
    (void)instruction, (void)frame, (void)thread, (void)ticks, (void)last;
    return slow_resume;
}

static void run_mounted(Thread *thread, void *first) {
    if (thread->frame) {
        interpret(thread, handle_resume);
    } else {
        call_resumably(thread, first, frame_locals(thread->carrier->frame));
    }
    thread->frame = NULL;
    /* Native code may have left some entered. */
    while (thread->lock_count > 0) {
        monitor_exit(thread, thread->locks[thread->lock_count - 1].object);
    }
    thread->carrier->exception = thread->exception;
}

void virtual_thread_run(Thread *carrier, Thread *thread, Method *first) {
    Area stored = virtual_thread_mount(carrier, thread, run_mounted, first);
    if (stored.start) move_frames(thread, stored, (char *)thread->stack_base);
    world_free(stored.start);
    NOTIFY(thread_mounted, thread);
    virtual_thread_carry(carrier);
}

Pinning virtual_thread_pinning(const Thread *thread) {
    if (thread->pin_count > 0) return PINNED_BY_CRITICAL_SECTION;
    if (thread->lock_count > 0 && jdk_is(JDK_21)) return PINNED_BY_MONITOR;
    for (const Frame *frame = thread->frame; frame->caller; frame = frame->caller) {
        if (!frame->method) return PINNED_BY_NATIVE_FRAME;
    }
    return NOT_PINNED;
}

bool thread_unmounts_at_monitors(const Thread *thread) {
    return thread->is_virtual && jdk_is(JDK_25) && !thread->is_switching &&
           virtual_thread_pinning(thread) == NOT_PINNED && !virtual_threads_are_too_many();
}

void virtual_thread_yield(Thread *thread, ThreadState state, Builtin rest) {
    virtual_thread_prepare_unmount(thread);
    thread->rest_of_builtin = rest;
    char *base = (char *)thread->stack_base;
    Area used = {base, (size_t)(frames_end(thread) - base)};
    Area stored = {world_allocate(used.size), used.size};
    move_frames(thread, used, stored.start);
    NOTIFY(thread_unmounted, thread);
    virtual_thread_unmount(thread, stored, state);
}
