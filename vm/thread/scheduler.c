/* Shares the processor among green threads, first come, first served.
 *
 * Time is counted in ticks, and the loop hands them out a slice at a time. A thread that blocks
 * passes the rest of the slice straight to the next runnable one. The loop runs again when the
 * slice is used up, when no thread can run, or when a thread stops for a debugger.
 *
 * The running thread stays in the run queue. A suspended thread keeps its place there too, and is
 * only skipped. So suspending all threads and resuming them leaves the schedule unchanged.
 *
 * Three things can stop a thread without changing the schedule:
 *
 * - The pause stops every thread, as when a debugger suspends the whole VM.
 * - The alarm is a tick at which vm/history wants the program to stop. The running thread returns
 *   to the loop there, and later continues the same slice.
 * - A trap is a tick at which a replay must make the running thread overflow its stack, as the
 *   recorded run did. The scheduler only stops there; vm/exec throws the error. */
#include "green.h"

#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/thread/policy.h"
#include "vitro/thread/upcalls.h"

typedef struct Scheduler {
    Queue runnable;
    GreenThread *running;
    uint64_t turn_start; /* the tick count when `running` got the processor */
    uint64_t allocated_before_turn;
    uint64_t slice_end; /* the tick count at which the slice is used up */
    int64_t ticks_left; /* in the slice, while the loop has the processor */
    int64_t withheld;   /* further ticks of the slice: see withhold_ticks */
    /* The thread that stopped in the middle of the slice, for a debugger or the alarm. Unless it is
     * suspended, it is the first to run again. */
    GreenThread *standing;
    bool stands_at_alarm;
} Scheduler;

static WORLD_STATE(Scheduler, scheduler);

/* The loop's stack, the pause and the alarm are outside the world, so restoring a checkpoint leaves
 * them alone. */
static Coroutine loop;
static bool is_paused;
static uint64_t alarm_tick = NO_ALARM;

const SchedulingPolicy *scheduling_policy;

Thread *thread_current(void) {
    return scheduler ? (Thread *)scheduler->running : NULL;
}

uint64_t scheduler_ticks(void) {
    const GreenThread *running = scheduler->running;
    int64_t left = running ? running->thread.ticks_left : scheduler->ticks_left;
    return scheduler->slice_end - (uint64_t)left;
}

uint64_t thread_ticks(const Thread *thread) {
    const GreenThread *green = green_thread(thread);
    return green->ticks +
           (green == scheduler->running ? scheduler_ticks() - scheduler->turn_start : 0);
}

uint64_t thread_allocated_bytes(const Thread *thread) {
    const GreenThread *green = green_thread(thread);
    if (green != scheduler->running) return green->allocated_bytes;
    return green->allocated_bytes + heap_allocated_bytes() - scheduler->allocated_before_turn;
}

/* Returns the first runnable thread that is not suspended, or NULL. */
static GreenThread *first_to_run(void) {
    GreenThread *thread = scheduler->runnable.first;
    for (; thread && green_thread_is_held_back(thread); thread = thread->links[QUEUE_RUN].next) {
        monitor_pass_over(&thread->thread);
    }
    return thread;
}

Thread *thread_next_runnable(const Thread *previous) {
    return (Thread *)(previous ? green_thread(previous)->links[QUEUE_RUN].next
                               : scheduler->runnable.first);
}

bool thread_is_runnable(const Thread *thread) {
    return green_thread(thread)->links[QUEUE_RUN].queue == &scheduler->runnable;
}

bool thread_is_held_back(const Thread *thread) {
    return green_thread_is_held_back(green_thread(thread));
}

static void go_to_front(Thread *thread) {
    queue_remove(green_thread(thread), QUEUE_RUN);
    queue_insert(&scheduler->runnable, NULL, green_thread(thread), QUEUE_RUN);
}

/* Precedes hand_over, which takes the first thread of the queue. */
static void let_policy_choose(Thread *thread) {
    Thread *chosen = UNLIKELY(scheduling_policy) ? scheduling_policy->choose_next(thread) : NULL;
    if (chosen) go_to_front(chosen);
}

bool scheduler_has_runnable(void) {
    return !is_paused && first_to_run();
}

void scheduler_set_paused(bool paused) {
    is_paused = paused;
}

void scheduler_set_alarm(uint64_t last_tick) {
    alarm_tick = last_tick;
}

/* The interpreter calls the scheduler only when it runs out of ticks. So to stop it at the alarm or
 * at a trap, withhold_ticks sets aside the ticks after that point, and release_ticks
 * gives them back. Both return the new number of ticks left. */
static int64_t withhold_ticks(int64_t ticks_left) {
    uint64_t now = scheduler->slice_end - (uint64_t)ticks_left;
    uint64_t last_tick = smaller_size(outside_next_trap(now), alarm_tick);
    if (LIKELY(last_tick >= scheduler->slice_end)) return ticks_left;
    if (last_tick < now) fatal("the program has run past the scheduler's alarm");
    int64_t excess = (int64_t)(scheduler->slice_end - last_tick);
    scheduler->slice_end = last_tick;
    scheduler->withheld += excess;
    return ticks_left - excess;
}

static int64_t release_ticks(int64_t ticks_left) {
    ticks_left += scheduler->withheld;
    scheduler->slice_end += (uint64_t)scheduler->withheld;
    scheduler->withheld = 0;
    return ticks_left;
}

/* Gives the processor and the remaining ticks to `next`, or to the loop if that is NULL. */
static void switch_to(Coroutine *from, GreenThread *next, int64_t ticks_left) {
    uint64_t now = scheduler->slice_end - (uint64_t)ticks_left;
    if (scheduler->running) {
        scheduler->running->ticks += now - scheduler->turn_start;
        scheduler->running->allocated_bytes = thread_allocated_bytes(&scheduler->running->thread);
    }
    scheduler->turn_start = now;
    scheduler->allocated_before_turn = heap_allocated_bytes();
    scheduler->running = next;
    if (next) {
        next->thread.ticks_left = withhold_ticks(ticks_left);
        next->thread.frames_may_be_young = true;
    } else {
        scheduler->ticks_left = release_ticks(ticks_left);
    }
    Coroutine *to = next ? &next->coroutine : &loop;
    if (to != from) coroutine_switch(from, to);
}

bool scheduler_is_paused(void) {
    return is_paused;
}

bool scheduler_is_at_end_of_tick(void) {
    return !scheduler->standing || scheduler->stands_at_alarm;
}

bool scheduler_is_mid_slice(void) {
    return scheduler->standing && !green_thread_is_held_back(scheduler->standing);
}

void scheduler_run_slice(void) {
    if (is_paused) return;
    GreenThread *first = scheduler->standing;
    if (!scheduler_is_mid_slice()) {
        first = first_to_run();
        if (!first || scheduler_ticks() >= alarm_tick) return;
        /* Starting a slice costs a tick, like any switch, so two threads never act at the same
         * tick. */
        scheduler->slice_end = scheduler_ticks() + 1 + options.slice_ticks;
        scheduler->ticks_left = (int64_t)options.slice_ticks;
    }
    scheduler->standing = NULL;
    scheduler->stands_at_alarm = false;
    switch_to(&loop, first, scheduler->ticks_left);
}

void scheduler_heed_alarm(Thread *thread) {
    while (UNLIKELY(alarm_tick != NO_ALARM) && scheduler_ticks() >= alarm_tick) {
        scheduler->stands_at_alarm = true;
        thread_return_to_loop(thread);
    }
}

/* Passes the rest of the slice to the next runnable thread, or returns to the loop if there is none
 * or no tick is left. A switch costs a tick, so that threads which only wake each other still use
 * up the slice. */
static void hand_over(Coroutine *from, int64_t ticks_left) {
    ticks_left = release_ticks(ticks_left) - 1;
    GreenThread *next = ticks_left > 0 ? first_to_run() : NULL;
    if (!next) {
        scheduler->slice_end -= (uint64_t)ticks_left;
        ticks_left = 0;
    }
    switch_to(from, next, ticks_left);
}

void scheduler_finish(GreenThread *thread) {
    int64_t ticks_left = thread->thread.ticks_left;
    Coroutine abandoned;
    queue_remove(thread, QUEUE_RUN);
    let_policy_choose(&thread->thread);
    scheduler->running = NULL;
    world_free(thread);
    hand_over(&abandoned, ticks_left);
    fatal("a thread ran after its end");
}

static void go_to_back(GreenThread *thread) {
    queue_remove(thread, QUEUE_RUN);
    queue_append(&scheduler->runnable, thread, QUEUE_RUN);
}

void thread_leave_trap(Thread *thread) {
    thread->ticks_left = withhold_ticks(release_ticks(0));
}

/* The thread has used up the slice. It goes to the back of the run queue, and this returns when its
 * turn comes again. */
static void await_next_slice(Thread *thread) {
    GreenThread *green = green_thread(thread);
    /* A debugger's invocation may use up the new slice, in which case the thread needs another. */
    do {
        Thread *chosen = UNLIKELY(scheduling_policy) ? scheduling_policy->end_slice(thread) : NULL;
        go_to_back(green);
        if (chosen) go_to_front(chosen);
        switch_to(&green->coroutine, NULL, 0);
        thread_stand_while_suspended(thread);
    } while (thread->ticks_left + scheduler->withheld == 0);
    thread_honour_suspension(thread);
}

/* The interpreter has run out of ticks. Either the slice is really over, or ticks were withheld and
 * the thread has come to a trap or to the alarm. */
bool thread_end_slice(Thread *thread) {
    do {
        if (LIKELY(!scheduler->withheld)) {
            await_next_slice(thread);
        } else if (outside_next_trap(scheduler_ticks()) == scheduler_ticks()) {
            return false;
        } else {
            scheduler_heed_alarm(thread);
        }
    } while (thread->ticks_left == 0 && !thread->exception);
    return true;
}

void thread_give_up_slice(Thread *thread) {
    int64_t ticks_left = release_ticks(thread->ticks_left);
    scheduler->slice_end -= (uint64_t)ticks_left;
    thread->ticks_left = 0;
}

void thread_yield(Thread *thread) {
    GreenThread *green = green_thread(thread);
    scheduler_heed_alarm(thread);
    go_to_back(green);
    let_policy_choose(thread);
    hand_over(&green->coroutine, thread->ticks_left);
    thread_honour_suspension(thread);
}

void thread_give_way(Thread *thread, Thread *next) {
    GreenThread *green = green_thread(thread);
    scheduler_heed_alarm(thread);
    go_to_back(green);
    go_to_front(next);
    hand_over(&green->coroutine, thread->ticks_left);
    thread_stand_while_suspended(thread);
}

void thread_set_state(Thread *thread, ThreadState state) {
    thread->state = state;
    if (thread->object) java_thread_publish_state(thread);
}

bool thread_block(Thread *thread, ThreadState state, int64_t nanoseconds) {
    GreenThread *green = green_thread(thread);
    scheduler_heed_alarm(thread);
    green->has_timed_out = false;
    thread->is_timed = nanoseconds >= 0;
    void (*set_timer)(Thread *, int64_t) =
        UNLIKELY(scheduling_policy) ? scheduling_policy->set_timer : outside_set_timer;
    if (thread->is_timed) set_timer(thread, nanoseconds);
    thread_set_state(thread, state);
    queue_remove(green, QUEUE_RUN);
    let_policy_choose(thread);
    hand_over(&green->coroutine, thread->ticks_left);

    if (thread->is_timed && !green->has_timed_out) set_timer(thread, -1);
    thread->is_timed = false;
    if (thread->state != THREAD_RUNNABLE) thread_set_state(thread, THREAD_RUNNABLE);
    return !green->has_timed_out;
}

void thread_wake(Thread *thread) {
    GreenThread *green = green_thread(thread);
    if (green->links[QUEUE_RUN].queue) return;
    if (UNLIKELY(thread_is_unmounted(thread))) {
        virtual_thread_wake(thread);
        return;
    }
    queue_append(&scheduler->runnable, green, QUEUE_RUN);
    if (UNLIKELY(scheduling_policy)) scheduling_policy->woken(thread, green->has_timed_out);
    /* A thread that wants a monitor may find it taken again, so its state changes only when it
     * enters. */
    if (!thread->awaited) thread_set_state(thread, THREAD_RUNNABLE);
}

/* A thread that releases a lock and at once takes it again could starve the others. So each fifth
 * time that a thread is woken for a lock, the waker's slice ends. The period is odd because a loop
 * may release the lock twice in each iteration, and an even period could always pick the same
 * release. */
void thread_wake_for_lock(Thread *thread) {
    enum { WAKES_PER_TURN = 5 };
    GreenThread *green = green_thread(thread);
    if (green->links[QUEUE_RUN].queue) return;
    thread_wake(thread);
    Thread *waker = thread_current(); /* NULL when a debugger pops a frame */
    if (waker && ++green->lock_wakes % WAKES_PER_TURN == 0) thread_give_up_slice(waker);
}

void thread_time_out(Thread *thread) {
    GreenThread *green = green_thread(thread);
    if (green->links[QUEUE_RUN].queue) return;
    green->has_timed_out = true;
    thread_wake(thread);
}

void thread_return_to_loop(Thread *thread) {
    scheduler->standing = green_thread(thread);
    switch_to(&green_thread(thread)->coroutine, NULL, thread->ticks_left);
}

/* While the thread is suspended or the VM is paused, a debugger may send it methods to invoke. */
void thread_stand_while_suspended(Thread *thread) {
    GreenThread *green = green_thread(thread);
    for (;;) {
        if (is_paused || green_thread_is_held_back(green)) thread_return_to_loop(thread);
        Task invocation = green->invocation;
        if (!invocation.run) return;
        green->invocation.run = NULL;
        invocation.run(thread, invocation.argument);
    }
}

void thread_throw_if_stopped(Thread *thread) {
    if (!thread->async_exception) return;
    thread->exception = thread->async_exception;
    thread->async_exception = NULL;
}

void thread_honour_suspension(Thread *thread) {
    thread_stand_while_suspended(thread);
    thread_throw_if_stopped(thread);
}

void thread_set_suspended(Thread *thread, bool suspended) {
    green_thread(thread)->is_suspended = suspended;
}

bool thread_is_suspended(const Thread *thread) {
    return green_thread(thread)->is_suspended;
}

void thread_send_invocation(Thread *thread, void (*invocation)(Thread *thread, void *argument),
                            void *argument) {
    green_thread(thread)->invocation = (Task){invocation, argument};
}
