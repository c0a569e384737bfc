#include "vitro/outside/loop.h"

#include "inputs.h"
#include "recording/recording.h"
#include "slice_timeout.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/outside/ending.h"
#include "vitro/outside/takeover.h"
#include "vitro/thread/thread.h"

#include <stdatomic.h>

#if UV_VERSION_HEX < 0x012800
#error "Vitro needs libuv 1.40 or later"
#endif

typedef struct Goal {
    bool (*is_done)(void *context);
    void *context;
} Goal;

static uv_loop_t loop;
static atomic_int turning_depth;
static __thread bool is_replay_thread;
static atomic_bool turns_freely; /* between loop_start_thread and loop_end_thread */
static atomic_bool is_serving;
static void (*slice_runner)(void) = loop_run_slice;
static bool (*runner_has_work)(void) = loop_has_work;

void loop_create(void) {
    int error = uv_loop_init(&loop);
    if (error) fatal("cannot create the event loop: %s", uv_strerror(error));
    inputs_create();
    timers_create();
}

uv_loop_t *loop_handle(void) {
    return &loop;
}

bool loop_is_serving(void) {
    return is_serving;
}

void loop_set_serving(bool serves) {
    is_serving = serves;
}

void loop_set_slice_runner(void (*run)(void), bool (*has_work)(void)) {
    slice_runner = run;
    runner_has_work = has_work;
}

bool loop_is_between_slices(void) {
    return !scheduler_is_mid_slice();
}

static bool is_stuck(void) {
    return replay_ending() && replay_ending()->is_mid_slice;
}

void loop_run_slice(void) {
    if (is_stuck()) return;
    if (loop_is_between_slices() && !inputs_deliver()) return;
    if (!scheduler_has_runnable()) return;
    slice_timeout_restart();
    scheduler_run_slice();
    recorder_follow_slice();
}

bool loop_has_work(void) {
    if (is_stuck()) return false;
    if (!loop_is_between_slices()) return scheduler_has_runnable();
    return inputs_are_due() || (scheduler_has_runnable() && !inputs_have_ended());
}

/* Another runner delivers no inputs during a pause, so a timer would ring again and again. */
static bool is_runner_paused(void) {
    return slice_runner != loop_run_slice && scheduler_is_paused();
}

/* Compiled code can use up a slice in less time than a few system calls take. */
static bool has_just_polled(void) {
    enum { POLLING_INTERVAL_NANOSECONDS = 200 * 1000 };
    static uint64_t next_poll;
    uint64_t now = uv_hrtime();
    if (now < next_poll && loop_is_between_slices() && !scheduler_is_paused()) return true;
    next_poll = now + POLLING_INTERVAL_NANOSECONDS;
    return false;
}

static void turn_until(void *context) {
    const Goal *goal = context;
    turning_depth++;
    while (!goal->is_done(goal->context)) {
        bool is_idle = !runner_has_work();
        if (is_idle && !is_runner_paused()) timers_set_alarm();
        if (is_idle || !has_just_polled()) uv_run(&loop, is_idle ? UV_RUN_ONCE : UV_RUN_NOWAIT);
        slice_runner();
    }
    turning_depth--;
}

/* A replay runs no foreign code, so its own OS thread will do. */
void loop_run_until(bool (*is_done)(void *context), void *context) {
    Goal goal = {is_done, context};
    is_replay_thread = options.replay_file;
    if (loop_is_own_thread()) {
        turn_until(&goal);
    } else {
        if (!takeover_start_job(turn_until, &goal)) fatal("the loop's thread cannot be started");
        takeover_await_job();
    }
}

static bool is_dismissed(void *unused) {
    (void)unused;
    return !turns_freely;
}

bool loop_start_thread(void) {
    static Goal dismissal = {is_dismissed, NULL};
    turns_freely = true;
    return takeover_start_job(turn_until, &dismissal);
}

void loop_end_thread(void) {
    if (!atomic_exchange(&turns_freely, false)) return;
    inputs_wake_loop();
    takeover_await_job();
}

bool loop_is_own_thread(void) {
    return is_replay_thread || takeover_is_holder();
}

bool loop_turns_elsewhere(void) {
    return turning_depth > 0 && !loop_is_own_thread();
}
