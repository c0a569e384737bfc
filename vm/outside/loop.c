#include "vitro/loop.h"

#include "inputs.h"
#include "vitro/thread.h"
#include "vitro/world.h"

static uv_loop_t loop;

void loop_create(void) {
    int error = uv_loop_init(&loop);
    if (error) fatal("cannot create the event loop: %s", uv_strerror(error));
    inputs_create();
}

uv_loop_t *loop_handle(void) {
    return &loop;
}

static void poll_handles(void) {
    if (scheduler_has_runnable() || inputs_are_queued()) {
        uv_run(&loop, UV_RUN_NOWAIT);
    } else {
        timers_set_alarm();
        uv_run(&loop, UV_RUN_ONCE);
    }
}

void loop_run_until(bool (*is_done)(void *context), void *context) {
    while (!is_done(context)) {
        poll_handles();
        inputs_deliver();
        if (scheduler_has_runnable()) scheduler_run_slice();
    }
}
