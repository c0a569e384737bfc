/* Lets a seeded run make the choices that the scheduler otherwise makes in order of arrival, and
 * gives it the clocks and the timers. Nothing here collects, and only thread_give_way switches. */
#ifndef VITRO_THREAD_POLICY_H
#define VITRO_THREAD_POLICY_H

#include "vitro/thread/thread.h"

typedef struct SchedulingPolicy {
    /* The running thread has left the run queue, or has gone to its back because it yields. Gives
     * the runnable thread that is to run now, or NULL if there is none. It may wake threads. */
    Thread *(*choose_next)(Thread *thread);
    /* The running thread's slice is over. Gives the thread that has the next, which may be itself.
     */
    Thread *(*end_slice)(Thread *thread);
    /* Which of that many threads, from 0, is notified, or woken to enter a monitor. */
    uint32_t (*choose_waiter)(Thread *chooser, uint32_t count);
    void (*woken)(Thread *thread, bool has_timed_out);
    /* These stand in for outside_set_timer, and for the clocks of outside.h. */
    void (*set_timer)(Thread *thread, int64_t nanoseconds);
    int64_t (*monotonic_time)(void);
    int64_t (*wall_time)(void);
} SchedulingPolicy;

/* NULL in an ordinary run. It is set before the first thread starts. */
extern const SchedulingPolicy *scheduling_policy;

/* The run queue in order, with its suspended threads. NULL gives the first, and follows the last.
 */
Thread *thread_next_runnable(const Thread *previous);
bool thread_is_runnable(const Thread *thread);
/* By a debugger, or by Thread.suspend. */
bool thread_is_held_back(const Thread *thread);
/* The running thread goes to the back of the run queue, and `next` runs. It throws nothing. */
void thread_give_way(Thread *thread, Thread *next);

/* Has `observer` told of each entry into a monitor and each exit that is not recursive, but for
 * those of monitor_try_enter and monitor_try_exit. */
void monitors_observe(void (*chosen)(Thread *thread, Object *object, bool is_entry));

#endif
