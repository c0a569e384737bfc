/* Green threads. One OS thread runs them all, a slice at a time, each on its own native stack. A
 * thread loses the processor only inside a call that says it may switch threads. */
#ifndef VITRO_THREAD_THREAD_H
#define VITRO_THREAD_THREAD_H

#include "vitro/base/area.h"

typedef enum ThreadState {
    THREAD_RUNNABLE,
    THREAD_IN_NATIVE, /* waits for a descriptor or a carrier; RUNNABLE to the program */
    THREAD_BLOCKED,   /* waits to enter a monitor */
    THREAD_WAITING,   /* in Object.wait */
    THREAD_PARKED,
    THREAD_SLEEPING,
    THREAD_TERMINATED,
} ThreadState;

/* One entry into a monitor. */
typedef struct LockRecord {
    Object *object;
    Frame *frame;      /* that entered it; NULL for C code */
    bool is_recursive; /* an earlier record has the same object */
} LockRecord;

/* The interpreter's part of a thread. The collector updates `forced_object`. */
typedef struct Redirection {
    Frame *stopped_frame; /* the top frame, while frames_can_redirect */
    int request;
    Slot forced_value;
    Object *forced_object;
    Method *popped_method;
} Redirection;

struct Thread {
    Frame *frame; /* the top one, maybe an entry frame; NULL if there is none */
    /* A frame may not reach past this. STACK_RESERVE more bytes lie beyond it. */
    char *stack_limit;
    Object *exception; /* the one being thrown, or NULL */
    /* Of the slice. The interpreter counts it down, and calls thread_end_slice when it needs a
     * tick and none is left. It keeps the count in a register, and stores it before any other code
     * runs. */
    int64_t ticks_left;
    LockRecord *locks; /* the monitors that it owns, oldest first */
    uint32_t lock_count;
    uint32_t lock_capacity;
    Slot *stack_base;
    char *native_stack_limit; /* calls into Java are refused below this */
    Redirection redirection;
    Object *object;          /* its java.lang.Thread */
    Object *async_exception; /* from Thread.stop or a debugger; see thread_honour_suspension */
    Object *scoped_value_cache;
    /* What Thread.currentThread gives, if not `object`. It differs around a mount. */
    Object *current_object;
    Thread *carrier; /* of a virtual thread, while it is mounted: see virtual.h */
    Thread *mounted; /* the virtual thread that this one carries */
    /* What an unmounted thread does when it is mounted again: see exec/mounting.h. */
    Slot (*rest_of_builtin)(Thread *thread, Slot *arguments);
    void *rest_context;
    uint32_t number; /* counts from 1 */
    ThreadState state;
    struct JniThread *jni;        /* the gate's */
    struct Held *held;            /* the latest HOLD on its native stack */
    Object *awaited;              /* see monitor_awaited_by */
    bool is_timed;                /* blocked with a time-out */
    bool has_permit;              /* for its next park */
    bool is_suspended_by_program; /* by Thread.suspend */
    /* The collector clears this when it finds only old objects in the frames, and then passes over
     * them until the thread has run, or whoever writes a reference into them has set it again. */
    bool frames_may_be_young;
    bool is_virtual;
    bool is_switching;      /* it runs the library's code for a mount, which debuggers do not see */
    uint16_t pin_count;     /* of Continuation.pin */
    uint64_t blocked_count; /* how often it had to wait to enter a monitor */
    uint64_t waited_count;  /* how often it waited, parked or slept */
};

enum { STACK_RESERVE = 16 * 1024 };

/* The longest times become about 290 years. */
static inline int64_t milliseconds_to_nanoseconds(int64_t milliseconds) {
    const int64_t nanoseconds_each = 1000000;
    return milliseconds > INT64_MAX / nanoseconds_each ? INT64_MAX
                                                       : milliseconds * nanoseconds_each;
}

/* NULL on the loop. */
Thread *thread_current(void);
/* The live platform threads, oldest first, and among them the virtual threads that are mounted.
 * NULL gives the first, and follows the last. */
Thread *thread_next(const Thread *previous);
Thread *thread_by_number(uint32_t number);

typedef void (*ThreadBody)(Thread *thread, void *argument);

/* The two steps of thread_create, in outside.h. The first allocates a JVM stack of that size, with
 * a native stack to match, or gives NULL. The second makes a runnable thread on them. */
Stack *thread_allocate_stacks(size_t jvm_size);
Thread *thread_start(Stack *stack, size_t jvm_size, ThreadBody body, void *argument);

/* These switch threads. */

/* Lets the others and the loop run, and comes back with a new slice. Then does as
 * thread_honour_suspension does, so it may throw. False if the thread has instead come to a trap
 * (see outside_next_trap): the caller deals with that, and calls thread_leave_trap. */
bool thread_end_slice(Thread *thread);
/* Lets the other runnable threads go first, within this slice. May throw in the same way. */
void thread_yield(Thread *thread);
/* Until thread_wake, or until `nanoseconds` have passed if that is not negative. False on a
 * time-out. It may return early, so callers check what they wait for. */
bool thread_block(Thread *thread, ThreadState state, int64_t nanoseconds);
/* Stays here, keeping the rest of the slice, while a debugger has the thread suspended, and runs
 * its invocations meanwhile. Then throws async_exception, if there is one. */
void thread_honour_suspension(Thread *thread);
/* The same, but it throws nothing. */
void thread_stand_while_suspended(Thread *thread);
/* Lets the loop have one turn. It is no part of the schedule: the slice then goes on. */
void thread_return_to_loop(Thread *thread);

/* These do not. */

/* Gives the thread the rest of its slice, up to the next trap. */
void thread_leave_trap(Thread *thread);
/* Throws async_exception, if there is one. */
void thread_throw_if_stopped(Thread *thread);
/* Also tells the java.lang.Thread. It does not move the thread into or out of the run queue. */
void thread_set_state(Thread *thread, ThreadState state);
void thread_wake(Thread *thread);
/* For the running thread, which may have released a lock that this one wants. Now and then it gives
 * its slice up, so that the other finds the lock free. */
void thread_wake_for_lock(Thread *thread);
/* The slice ends at the next tick that the running thread needs. */
void thread_give_up_slice(Thread *thread);
/* The loop's word that the thread's timer has run out. */
void thread_time_out(Thread *thread);
/* A suspended thread is not scheduled. The debugger keeps the counts. */
void thread_set_suspended(Thread *thread, bool suspended);
bool thread_is_suspended(const Thread *thread);
/* Has a thread that stands in thread_honour_suspension run `invocation` there, once it is resumed.
 */
void thread_send_invocation(Thread *thread, void (*invocation)(Thread *thread, void *argument),
                            void *argument);

/* For the loop. */
/* Stops every thread, and is no part of the world: afterwards all goes on as if nothing had
 * happened. A running thread stops at its next thread_honour_suspension. */
void scheduler_set_paused(bool paused);
bool scheduler_is_paused(void);
bool scheduler_has_runnable(void);
/* Whether the latest thread to run has stopped for a debugger or an alarm, and is the one to go on,
 * with the same slice. */
bool scheduler_is_mid_slice(void);
/* Runs threads until a slice's worth of ticks is used up, or none can run. */
void scheduler_run_slice(void);
/* Has the threads give the processor back rather than go beyond that tick. Like a pause, this is no
 * part of the world or the schedule. */
void scheduler_set_alarm(uint64_t last_tick);
#define NO_ALARM UINT64_MAX
/* Whether the latest thread to run stopped for the slice's end or the alarm, not for a debugger. */
bool scheduler_is_at_end_of_tick(void);
/* Since the start, over all threads. */
uint64_t scheduler_ticks(void);
/* One thread's share of them. */
uint64_t thread_ticks(const Thread *thread);
/* Its share of heap_allocated_bytes. */
uint64_t thread_allocated_bytes(const Thread *thread);

typedef struct ThreadCounts {
    uint32_t live;
    uint32_t peak;
    uint32_t started;
} ThreadCounts;

ThreadCounts scheduler_thread_counts(void);
void scheduler_reset_peak(void);

/* Where the native stack of a thread that is not running has grown down to. */
char *thread_native_stack_pointer(const Thread *thread);

#endif
