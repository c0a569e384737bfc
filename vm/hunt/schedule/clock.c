/* Virtual time. It passes with the ticks, and jumps ahead when all threads wait. */
#include "schedule.h"

#include "vitro/base/world.h"
#include "vitro/outside/outside.h"
#include "vitro/thread/upcalls.h"

#include <time.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)
#define DAY (SECOND * 24 * 60 * 60)

/* About the interpreter's pace. */
#define TICK_TIME INT64_C(10)
/* Two readings always differ, and a loop that waits for a time soon gets there. */
#define READING_TIME MICROSECOND
#define SPIN_TIME MILLISECOND
/* Some programs take a time of 0 for none. */
#define FIRST_TIME (1000 * SECOND)

/* The bounds on delays, which docs/hunting.md promises. */
#define TOTAL_DELAY (500 * MILLISECOND)
#define LONGEST_SKIPPED_SLEEP (10 * SECOND)

/* What is nearly there, such as bytes on a local socket, comes in before a timer runs out. */
#define LEAST_REAL_WAIT (20 * MILLISECOND)
/* Counts for a wait that the outside ended, so that steady input does not stop the clock. */
#define OUTSIDE_WAIT_TIME (100 * MICROSECOND)

typedef struct Clock {
    int64_t skipped; /* all the time that did not pass by ticks */
    int64_t wall_start;
    List timed;    /* of Runner, in no order */
    Runner *first; /* the one with the earliest deadline, or NULL */
    int64_t delayed;
    bool has_skipped_sleep;
    uint32_t real_timer_thread; /* 0 unless the first timer runs in real time */
} Clock;

static WORLD_STATE(Clock, virtual_clock);

static int64_t now(void) {
    return FIRST_TIME + (int64_t)scheduler_ticks() * TICK_TIME + virtual_clock->skipped;
}

void clock_advance(int64_t nanoseconds) {
    if (nanoseconds > 0) virtual_clock->skipped += nanoseconds;
}

int64_t clock_monotonic_time(void) {
    clock_advance(READING_TIME);
    return now();
}

static int64_t ask_start_of_day(__attribute__((unused)) void *context) {
    return time(NULL) * SECOND / DAY * DAY;
}

/* The date is real, since certificates and the like depend on it. The time of day is not. */
int64_t clock_wall_time(void) {
    if (!virtual_clock->wall_start) {
        virtual_clock->wall_start = outside_number(ask_start_of_day, NULL);
    }
    return virtual_clock->wall_start + clock_monotonic_time() - FIRST_TIME;
}

/* ---- Timers ---- */

static void consider_as_first(Runner *runner) {
    const Runner *first = virtual_clock->first;
    if (!first || runner->deadline < first->deadline) virtual_clock->first = runner;
}

static void cancel_timer(Runner *runner) {
    if (!list_remove(&virtual_clock->timed, runner) || runner != virtual_clock->first) return;
    virtual_clock->first = NULL;
    for (uint32_t i = 0; i < virtual_clock->timed.count; i++)
        consider_as_first(virtual_clock->timed.items[i]);
}

/* A wait of years stands for one without end, and a jump to it would overflow the clock. */
void clock_set_timer(Thread *thread, int64_t nanoseconds) {
    Runner *runner = runner_of(thread);
    if (nanoseconds < 0 || nanoseconds > 365 * DAY || runner->is_of_tool) return;
    runner->deadline = now() + nanoseconds;
    runner->time_out = nanoseconds;
    list_add(&virtual_clock->timed, runner);
    consider_as_first(runner);
}

void clock_note_wake(const Thread *thread, bool has_timed_out) {
    Runner *runner = runner_of(thread);
    uint32_t real_timer_thread = virtual_clock->real_timer_thread;
    if (real_timer_thread) {
        virtual_clock->real_timer_thread = 0;
        outside_set_timer(thread_by_number(real_timer_thread), -1);
        bool has_run_out = has_timed_out && real_timer_thread == thread->number;
        clock_advance(has_run_out ? runner->deadline - now() : OUTSIDE_WAIT_TIME);
    }
    if (thread->is_timed) cancel_timer(runner);
}

void clock_ring_due_timers(void) {
    for (Runner *first; (first = virtual_clock->first) && first->deadline <= now();) {
        cancel_timer(first);
        thread_time_out(thread_by_number(first->number));
    }
}

bool clock_jump(void) {
    if (!virtual_clock->first) return false;
    clock_advance(virtual_clock->first->deadline - now());
    clock_ring_due_timers();
    return true;
}

void clock_wait_for_outside(void) {
    const Runner *first = virtual_clock->first;
    if (!first || virtual_clock->real_timer_thread) return;
    int64_t left = first->deadline - now();
    virtual_clock->real_timer_thread = first->number;
    outside_set_timer(thread_by_number(first->number),
                      left > LEAST_REAL_WAIT ? left : LEAST_REAL_WAIT);
}

/* ---- Letting time pass while threads could run ---- */

static bool is_sleeping(const Runner *runner) {
    return thread_by_number(runner->number)->state == THREAD_SLEEPING;
}

/* A long time-out only guards against a hang, so it keeps at least half of its time for the work
 * that it waits for. */
static bool spares_long_time_outs(int64_t skipped) {
    for (uint32_t i = 0; i < virtual_clock->timed.count; i++) {
        const Runner *runner = virtual_clock->timed.items[i];
        if (runner->time_out <= TOTAL_DELAY || is_sleeping(runner)) continue;
        if (runner->deadline - now() - skipped < runner->time_out / 2) return false;
    }
    return true;
}

Thread *clock_delay(void) {
    const Runner *first = virtual_clock->first;
    if (!first) return NULL;
    int64_t delay = first->deadline - now();
    bool is_short = virtual_clock->delayed + delay <= TOTAL_DELAY;
    bool is_long_sleep = !is_short && is_sleeping(first) && first->time_out > TOTAL_DELAY / 2 &&
                         delay <= LONGEST_SKIPPED_SLEEP && !virtual_clock->has_skipped_sleep;
    if (!(is_short || is_long_sleep) || !spares_long_time_outs(delay)) return NULL;
    if (is_short) virtual_clock->delayed += delay;
    virtual_clock->has_skipped_sleep |= is_long_sleep;
    Thread *woken = thread_by_number(first->number);
    clock_jump();
    return woken;
}

/* Time is worth hastening only toward a timer that it would be allowed to reach. */
void clock_hasten(void) {
    const Runner *first = virtual_clock->first;
    if (!first || next_candidate(next_candidate(NULL)) != NULL) return;
    if (spares_long_time_outs(first->deadline - now())) clock_advance(SPIN_TIME);
}
