#include "vitro/loop.h"

#include "inputs.h"
#include "recording.h"
#include "vitro/thread.h"
#include "vitro/world.h"

#include <stdatomic.h>

static uv_loop_t loop;
static atomic_int turning_depth;
static __thread bool is_loop_thread;
static void (*slice_runner)(void) = loop_run_slice;
static bool (*runner_has_work)(void);

void loop_create(void) {
    int error = uv_loop_init(&loop);
    if (error) fatal("cannot create the event loop: %s", uv_strerror(error));
    inputs_create();
}

uv_loop_t *loop_handle(void) {
    return &loop;
}

void loop_set_slice_runner(void (*run)(void), bool (*has_work)(void)) {
    slice_runner = run;
    runner_has_work = has_work;
}

bool loop_is_between_slices(void) {
    return !scheduler_is_mid_slice();
}

void loop_run_slice(void) {
    if (loop_is_between_slices() && !inputs_deliver()) return;
    if (!scheduler_has_runnable()) return;
    scheduler_run_slice();
    recorder_follow_slice();
}

static bool has_work(void) {
    if (runner_has_work && runner_has_work()) return true;
    if (!loop_is_between_slices()) return scheduler_has_runnable();
    return inputs_are_due() || (scheduler_has_runnable() && !inputs_have_ended());
}

void loop_run_until(bool (*is_done)(void *context), void *context) {
    is_loop_thread = true;
    turning_depth++;
    while (!is_done(context)) {
        bool is_idle = !has_work();
        if (is_idle) timers_set_alarm();
        uv_run(&loop, is_idle ? UV_RUN_ONCE : UV_RUN_NOWAIT);
        slice_runner();
    }
    turning_depth--;
}

bool loop_turns_elsewhere(void) {
    return turning_depth > 0 && !is_loop_thread;
}
