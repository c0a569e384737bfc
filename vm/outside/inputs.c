#include "inputs.h"

#include "recording/recording.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/outside/ending.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>

static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static Buffer queue = {.outside = true}; /* of Input */
static atomic_bool is_queue_filled;
static uv_async_t doorbell;
static WORLD_STATE(List, scratch_timers); /* of thread numbers */

void inputs_create(void) {
    /* It needs no callback: the loop looks at the queue whenever it wakes. */
    int error = uv_async_init(loop_handle(), &doorbell, NULL);
    if (error) fatal("cannot create the event loop: %s", uv_strerror(error));
}

void inputs_add(Input input) {
    pthread_mutex_lock(&queue_lock);
    buffer_append(&queue, &input, sizeof input);
    is_queue_filled = true;
    pthread_mutex_unlock(&queue_lock);
}

void inputs_wake_loop(void) {
    uv_async_send(&doorbell);
}

void inputs_post(Input input) {
    inputs_add(input);
    inputs_wake_loop();
}

void inputs_add_scratch_timer(uint32_t thread_number) {
    list_add(scratch_timers, (void *)(uintptr_t)thread_number);
}

static void apply(Input input) {
    Thread *thread = thread_by_number((uint32_t)input.number);
    switch (input.kind) {
    case INPUT_WAKE:
        if (thread && thread->state == THREAD_IN_NATIVE) thread_wake(thread);
        break;
    case INPUT_TIME_OUT:
        if (thread) thread_time_out(thread);
        break;
    case INPUT_SIGNAL: signals_receive((int)input.number); break;
    case INPUT_ATTACH: carrier_receive_attach(input.carrier); break;
    case INPUT_PROGRESS: replay_check_progress(input.number); break;
    case INPUT_EXIT:
        if (journal_is_live()) {
            recorder_finish_with_exit((int)input.number);
        } else {
            replay_reach_exit((int)input.number);
        }
        break;
    default: journal_diverged("an input is of no known kind");
    }
}

void inputs_record(Input input) {
    if (journal_mode != JOURNAL_RECORDING) return;
    journal_begin(ENTRY_INPUT);
    journal_put_number(scheduler_ticks());
    journal_put_number(input.kind);
    journal_put_number(input.number);
}

static void deliver(Input input) {
    if (input.kind == INPUT_CRASH) {
        crash_record((uint32_t)input.number);
        recorder_finish();
        return;
    }
    inputs_record(input);
    apply(input);
}

static void deliver_queued(void) {
    pthread_mutex_lock(&queue_lock);
    Buffer taken = queue;
    queue = (Buffer){.outside = true};
    is_queue_filled = false;
    pthread_mutex_unlock(&queue_lock);
    const Input *inputs = (const Input *)taken.data;
    for (size_t i = 0; i < taken.length / sizeof(Input); i++) {
        deliver(inputs[i]);
    }
    buffer_clear(&taken);
}

static void deliver_live(void) {
    if (is_queue_filled) deliver_queued();
    uint32_t thread_number;
    while (timers_take_due(&thread_number)) {
        deliver((Input){.kind = INPUT_TIME_OUT, .number = thread_number});
    }
}

static bool is_recorded_input_due(void) {
    if (journal_peek() != ENTRY_INPUT) return false;
    uint64_t tick;
    journal_peek_numbers(&tick, 1);
    return tick <= scheduler_ticks();
}

static void deliver_recorded(void) {
    replay_check_pace(is_recorded_input_due());
    while (is_recorded_input_due()) {
        journal_take(ENTRY_INPUT);
        uint64_t tick = journal_get_number();
        if (tick != scheduler_ticks()) journal_diverged("no slice ended at tick %" PRIu64, tick);
        InputKind kind = (InputKind)journal_get_number();
        apply((Input){.kind = kind, .number = journal_get_number()});
    }
    if (inputs_have_ended()) {
        replay_reach_end();
    } else if (!options.jdwp && !scheduler_has_runnable()) {
        journal_diverged("every thread waits, and nothing that was recorded wakes one");
    }
}

static void deliver_scratch_timers(void) {
    while (scratch_timers->count > 0 && !scheduler_has_runnable()) {
        uintptr_t number = (uintptr_t)scratch_timers->items[--scratch_timers->count];
        Thread *thread = thread_by_number((uint32_t)number);
        if (thread && thread->is_timed) thread_time_out(thread);
    }
}

bool inputs_deliver(void) {
    switch (journal_mode) {
    case JOURNAL_REPLAYING: deliver_recorded(); break;
    case JOURNAL_SCRATCH: deliver_scratch_timers(); break;
    default: deliver_live(); break;
    }
    return !inputs_have_ended();
}

bool inputs_are_due(void) {
    switch (journal_mode) {
    case JOURNAL_REPLAYING:
        if (inputs_have_ended()) return !replay_ending();
        return !options.jdwp || is_recorded_input_due();
    case JOURNAL_SCRATCH: return scratch_timers->count > 0;
    default: return is_queue_filled;
    }
}

bool inputs_have_ended(void) {
    /* In the past the journal may end before the present does. */
    return journal_mode == JOURNAL_REPLAYING && journal_is_first_pass() &&
           journal_peek() == ENTRY_NONE;
}
