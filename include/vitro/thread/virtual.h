/* Virtual threads. Each is a Thread with its own number, frames and lock records, but no stacks.
 *
 * To run, it is mounted on a platform thread, its carrier. It then is a green thread like any
 * other, on a spare pair of stacks that the carrier owns, and the carrier is blocked. While it is
 * unmounted, its frames lie in a block of the world, where they can be read as usual, and it has no
 * native stack at all. exec/mounting.h moves the frames. */
#ifndef VITRO_THREAD_VIRTUAL_H
#define VITRO_THREAD_VIRTUAL_H

#include "vitro/thread/thread.h"

static inline bool thread_is_unmounted(const Thread *thread) {
    return thread->is_virtual && !thread->carrier;
}

/* The carrier of a mounted thread; any other thread itself. */
static inline Thread *thread_or_carrier(const Thread *thread) {
    return thread->carrier ? thread->carrier : (Thread *)thread;
}

/* The thread that runs in a carrier's place; any other thread itself. */
static inline Thread *thread_or_mounted(const Thread *thread) {
    return thread->mounted ? thread->mounted : (Thread *)thread;
}

/* These two work as thread_next does. There may be millions of unmounted threads. Those whose
 * frames_may_be_young come first, so a young collection need not visit the others. */
Thread *thread_next_unmounted(const Thread *previous);
Thread *thread_next_of_all(const Thread *previous);
/* Sets frames_may_be_young, which for an unmounted thread covers all its references. */
void thread_set_may_be_young(Thread *thread, bool may_be_young);

/* An unmounted thread with no frames. */
Thread *virtual_thread_create(void);
/* Frees an unmounted thread that nothing can wake any more. */
void virtual_thread_discard(Thread *thread);
/* Whether the unmounted threads have used up their share of the world. */
bool virtual_threads_are_too_many(void);

/* The two steps of thread_make_carrier, in outside.h. */
bool thread_has_spare_stacks(const Thread *carrier);
void thread_set_spare_stacks(Thread *carrier, Stack *stack, size_t jvm_size);

/* Points the thread at the carrier's spare stacks, where it will run `body` and then end. The
 * caller moves the frames there from the block that is returned, frees that, and calls
 * virtual_thread_carry. */
Area virtual_thread_mount(Thread *carrier, Thread *thread, ThreadBody body, void *argument);
/* Lets the mounted thread run in the carrier's place, until it unmounts or ends. */
void virtual_thread_carry(Thread *carrier);

/* The two steps of unmounting. The first may return to the loop, as any switch may. Between them
 * the caller moves the frames to a block. The second abandons the native stack. */
void virtual_thread_prepare_unmount(Thread *thread);
_Noreturn void virtual_thread_unmount(Thread *thread, Area frames, ThreadState state);

#endif
