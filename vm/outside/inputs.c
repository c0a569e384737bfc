#include "inputs.h"

#include "vitro/journal.h"
#include "vitro/loop.h"
#include "vitro/table.h"
#include "vitro/thread.h"
#include "vitro/world.h"

#include <pthread.h>
#include <stdatomic.h>

static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static Buffer queue = {.outside = true}; /* of Input */
static atomic_bool is_queue_filled;
static uv_async_t doorbell;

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

void inputs_post(Input input) {
    inputs_add(input);
    uv_async_send(&doorbell);
}

bool inputs_are_queued(void) {
    return is_queue_filled;
}

static void apply(Input input) {
    Thread *thread = thread_by_number(input.number);
    switch (input.kind) {
    case INPUT_WAKE:
        if (thread && thread->state == THREAD_IN_NATIVE) thread_wake(thread);
        break;
    case INPUT_TIME_OUT:
        if (thread) thread_time_out(thread);
        break;
    case INPUT_SIGNAL: signals_receive((int)input.number); break;
    case INPUT_ATTACH: carrier_receive_attach(input.carrier); break;
    default: journal_diverged("input %u is unknown", input.kind);
    }
}

static void deliver(Input input) {
    if (journal_mode == JOURNAL_RECORDING) {
        journal_begin(ENTRY_INPUT);
        journal_put_number(scheduler_ticks());
        journal_put_number(input.kind);
        journal_put_number(input.number);
    }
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

void inputs_deliver(void) {
    if (is_queue_filled) deliver_queued();
    uint32_t thread_number;
    while (timers_take_due(&thread_number)) {
        deliver((Input){.kind = INPUT_TIME_OUT, .number = thread_number});
    }
}
