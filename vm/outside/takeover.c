#include "vitro/outside/takeover.h"

#include "holder.h"
#include "system.h"
#include "vitro/base/files.h"
#include "vitro/base/world.h"
#include "vitro/outside/loan.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LOOP_STACK_SIZE (8 * MEGABYTE)
#define SIGNAL_STACK_SIZE (128 * KILOBYTE)
#define WORKER_STACK_SIZE (512 * KILOBYTE)

enum {
    /* One call that blocks is often followed by more, so a new watchdog looks often at first. */
    FIRST_INTERVAL = 100 * 1000,
    LONGEST_INTERVAL = 2 * NANOSECONDS_PER_MILLISECOND,
    /* A call that is busy rather than asleep is left behind only after this long. */
    LONGEST_BUSY_CALL = 500 * NANOSECONDS_PER_MILLISECOND,
};

typedef enum WatchdogState { WATCHDOG_ABSENT, WATCHDOG_ASLEEP, WATCHDOG_AWAKE } WatchdogState;

static __thread Worker *own_worker;

static struct {
    _Atomic(Worker *) worker;
    pid_t id;
    clockid_t clock;
    int64_t time_offset; /* from its own processor time to that of all holders */
} holder;

/* Counts each takeover_watch and each end of one, so it is odd within a bracket. The holder and the
 * watchdog race to end a bracket, and the winner is the holder afterwards. */
static _Atomic uint64_t bracket;
static Coroutine *bracket_successor;

static _Atomic WatchdogState watchdog_state;
static sem_t watchdog_alarm;

static Coroutine loop_coroutine;
static Job next_job;
static sem_t job_is_given;
static sem_t job_is_done;

/* ---- Workers ---- */

/* These two are kept out of line, since a caller may have come from another OS thread. */

__attribute__((noinline)) Worker *worker_own(void) {
    return own_worker;
}

__attribute__((noinline)) void worker_set_own(Worker *worker) {
    own_worker = worker;
}

void worker_become_holder(Worker *self) {
    if (holder.worker)
        holder.time_offset += clock_read(holder.clock) - clock_read(CLOCK_THREAD_CPUTIME_ID);
    holder.worker = own_worker = self;
    holder.id = gettid();
    pthread_getcpuclockid(pthread_self(), &holder.clock);
}

void takeover_with_signal_stack(void (*run)(void *context), void *context) {
    char signal_stack[SIGNAL_STACK_SIZE];
    stack_t earlier_stack;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &earlier_stack);
    run(context);
    sigaltstack(&earlier_stack, NULL);
}

/* Returns when the thread has been left behind, and has retired. An errand that holds the loop
 * again comes home with the next errand. */
static void hold(void *successor) {
    Worker self = {0};
    worker_become_holder(&self);
    coroutine_switch(&self.home, successor);
    while (self.errand.run) {
        Job errand = self.errand;
        self.errand.run = NULL;
        own_worker = NULL;
        errand.run(errand.context);
    }
}

static bool start_worker(void *(*run)(void *unused)) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
    pthread_t thread;
    int error = pthread_create(&thread, &attributes, run, NULL);
    pthread_attr_destroy(&attributes);
    return error == 0;
}

void takeover_retire(void (*clean_up)(void *context), void *context) {
    Coroutine abandoned;
    own_worker->errand = (Job){clean_up, context};
    coroutine_switch(&abandoned, &own_worker->home);
    fatal("an OS thread ran after it had retired");
}

void takeover_forgo(void) {
    static Worker caller;
    holder.worker = own_worker = &caller;
    watchdog_state = WATCHDOG_AWAKE;
}

bool takeover_is_holder(void) {
    return own_worker && own_worker == holder.worker;
}

int64_t takeover_processor_time(void) {
    return holder.time_offset + clock_read(CLOCK_THREAD_CPUTIME_ID);
}

/* ---- The loop's stack ---- */

static void run_jobs(void) {
    for (;;) {
        await_post(&job_is_given);
        next_job.run(next_job.context);
        loan_recall();
        sem_post(&job_is_done);
    }
}

static void *run_first_holder(void *unused) {
    takeover_with_signal_stack(hold, &loop_coroutine);
    return unused;
}

static bool start_first_holder(void) {
    Area stack = area_reserve_stack(LOOP_STACK_SIZE);
    if (!stack.start) return false;
    sem_init(&job_is_given, 0, 0);
    sem_init(&job_is_done, 0, 0);
    sem_init(&watchdog_alarm, 0, 0);
    coroutine_prepare(&loop_coroutine, stack, run_jobs);
    return start_worker(run_first_holder);
}

bool takeover_start_job(void (*job)(void *context), void *context) {
    static bool has_holder;
    if (!has_holder) has_holder = start_first_holder();
    if (!has_holder) return false;
    next_job = (Job){job, context};
    sem_post(&job_is_given);
    return true;
}

void takeover_await_job(void) {
    await_post(&job_is_done);
}

/* ---- The watchdog ---- */

/* On a busy machine the holder may merely be waiting for a processor. To take over then would gain
 * nothing, and would make the order of threads depend on the load. */
static bool is_holder_runnable(void) {
    char path[sizeof "/proc/self/task/4294967295/stat"];
    (void)snprintf(path, sizeof path, "/proc/self/task/%u/stat", (unsigned)holder.id);
    Buffer status = {.outside = true};
    bool is_read = read_whole_file(path, &status) && status.data;
    const char *name_end = is_read ? strrchr(status.data, ')') : NULL;
    bool is_runnable = name_end && strncmp(name_end, ") R", 3) == 0;
    buffer_clear(&status);
    return is_runnable;
}

/* An idle VM must not be woken every two milliseconds. */
static void sleep_until_next_bracket(uint64_t latest) {
    WatchdogState asleep = WATCHDOG_ASLEEP;
    watchdog_state = asleep;
    bool has_woken_itself = bracket != latest && atomic_compare_exchange_strong(
                                                     &watchdog_state, &asleep, WATCHDOG_AWAKE);
    if (!has_woken_itself) await_post(&watchdog_alarm);
}

/* Returns once this thread has ended a bracket in the holder's place. */
static void await_stuck_holder(void) {
    int64_t time_in_bracket = 0;
    for (int64_t interval = FIRST_INTERVAL;;) {
        uint64_t seen = bracket;
        nanosleep(&(struct timespec){.tv_nsec = interval}, NULL);
        time_in_bracket = bracket == seen ? time_in_bracket + interval : 0;
        interval = (int64_t)smaller_size((size_t)interval * 2, LONGEST_INTERVAL);
        if (time_in_bracket == 0) continue;
        if (seen % 2 == 0) {
            sleep_until_next_bracket(seen);
            time_in_bracket = 0;
        } else if (loan_is_open() || time_in_bracket > LONGEST_BUSY_CALL || !is_holder_runnable()) {
            if (atomic_compare_exchange_strong(&bracket, &seen, seen + 1)) return;
        }
    }
}

static void *run_watchdog(void *unused) {
    for (await_stuck_holder(); !bracket_successor; await_stuck_holder())
        loan_foreclose();
    watchdog_state = WATCHDOG_ABSENT;
    takeover_with_signal_stack(hold, bracket_successor);
    return unused;
}

/* If no thread can be started now, the next bracket tries again. */
static void rouse_watchdog(void) {
    WatchdogState earlier = atomic_exchange(&watchdog_state, WATCHDOG_AWAKE);
    if (earlier == WATCHDOG_ASLEEP) sem_post(&watchdog_alarm);
    if (earlier == WATCHDOG_ABSENT && !start_worker(run_watchdog)) watchdog_state = WATCHDOG_ABSENT;
}

bool watchdog_ensure(void) {
    if (watchdog_state == WATCHDOG_ABSENT) rouse_watchdog();
    return watchdog_state != WATCHDOG_ABSENT;
}

void takeover_watch(Coroutine *successor) {
    bracket_successor = successor;
    /* Starting a thread may sleep, which within the bracket would look like a stuck call. */
    if (UNLIKELY(watchdog_state == WATCHDOG_ABSENT)) rouse_watchdog();
    own_worker->bracket = ++bracket;
    if (UNLIKELY(watchdog_state == WATCHDOG_ASLEEP)) rouse_watchdog();
}

bool takeover_unwatch(void) {
    uint64_t own = own_worker->bracket;
    return atomic_compare_exchange_strong(&bracket, &own, own + 1);
}
