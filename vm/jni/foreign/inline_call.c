#include "inline_call.h"

#include "vitro/outside/ending.h"
#include "vitro/outside/takeover.h"
#include "vitro/thread/thread.h"

#include <errno.h>
#include <sanitizer/asan_interface.h>

#define STACK_SIZE MEGABYTE

enum { MOST_SPARE_CALLS = 4 };

/* It lies at the top of its own stack. */
struct InlineCall {
    Carrier carrier;
    Coroutine green;
    Coroutine foreign;
    Request *request; /* NULL while the function runs, and so if the loop has been taken over */
    InlineCall *next; /* among the spare ones, or the thread's earlier call that has blocked */
    int critical_regions;
    /* Each side learns for itself that the loop has been taken over. */
    bool has_blocked;    /* the green thread's */
    bool is_left_behind; /* the function's */
};

static InlineCall *spare_calls;
static int spare_count;
static Table blocked_calls = {.outside = true}; /* by thread number */
static __thread InlineCall *running_call;

/* Kept out of line, since a call may be resumed by another OS thread, whose variable is another. */
__attribute__((noinline)) static void set_running(InlineCall *call) {
    running_call = call;
}

static Area stack_of(InlineCall *call) {
    return (Area){(char *)(call + 1) - STACK_SIZE, STACK_SIZE};
}

static void release_stack(void *call) {
    ASAN_UNPOISON_MEMORY_REGION(stack_of(call).start, STACK_SIZE);
    area_release(stack_of(call));
}

/* ---- The function's side ---- */

static void watch(InlineCall *call) {
    if (call->critical_regions > 0) return;
    call->carrier.os_thread = pthread_self();
    takeover_watch(&call->green);
}

/* False if the call has been left behind. */
static bool unwatch(InlineCall *call) {
    if (call->is_left_behind) return false;
    if (LIKELY(call->critical_regions > 0 || takeover_unwatch())) return true;
    call->is_left_behind = true;
    recorder_attribute_crashes(call->carrier.thread_number);
    return false;
}

static uint64_t serve_here(Request *request) {
    int saved_errno = errno;
    uint64_t reply = request_serve(thread_current(), request);
    errno = saved_errno;
    return reply;
}

static uint64_t ask(InlineCall *call, Request *request) {
    if (UNLIKELY(!unwatch(call))) return carrier_ask(&call->carrier, request);
    if (request_is_simple(request)) {
        call->carrier.reply = serve_here(request);
    } else {
        call->request = request;
        coroutine_switch(&call->foreign, &call->green);
    }
    watch(call);
    return call->carrier.reply;
}

/* A spare call stands at the end of this loop, so reusing it needs no set-up. */
static void run_calls(void) {
    InlineCall *call = running_call;
    Carrier *carrier = &call->carrier;
    watch(call);
    while (!call->is_left_behind) {
        uint64_t result = foreign_perform(foreign_inline_environment(), &carrier->call);
        carrier->returned.numbers[0] = result;
        ask(call, &carrier->returned);
    }
    takeover_retire(release_stack, call);
}

bool inline_call_is_running(void) {
    return running_call != NULL;
}

uint64_t inline_call_request(Request *request) {
    InlineCall *call = running_call;
    return call ? ask(call, request) : serve_here(request);
}

bool foreign_begin_critical(void) {
    InlineCall *call = running_call;
    if (!call) return true;
    if (!unwatch(call)) return false;
    call->critical_regions++;
    return true;
}

void foreign_end_critical(void) {
    InlineCall *call = running_call;
    if (!call) return;
    call->critical_regions--;
    watch(call);
}

/* ---- The green thread's side ---- */

static InlineCall *new_call(void) {
    Area stack = area_reserve_stack(STACK_SIZE);
    if (!stack.start) return NULL;
    InlineCall *call = (InlineCall *)(stack.start + stack.size) - 1;
    sem_init(&call->carrier.has_order, 0, 0);
    call->carrier.returned.operation = OPERATION_RETURN;
    stack.size -= align_up(sizeof *call, _Alignof(max_align_t));
    coroutine_prepare(&call->foreign, stack, run_calls);
    return call;
}

InlineCall *inline_call_create(Thread *thread, const ForeignCall *foreign) {
    InlineCall *call = spare_calls ? spare_calls : new_call();
    if (!call) return NULL;
    if (call == spare_calls) {
        spare_calls = call->next;
        spare_count--;
    }
    call->carrier.thread_number = thread->number;
    carrier_copy_call(&call->carrier, foreign);
    return call;
}

Request *inline_call_run(InlineCall *call) {
    if (UNLIKELY(call->has_blocked)) return NULL;
    /* If this call blocked on a borrower's OS thread, that thread's own calls could not run. */
    borrowing_end();
    call->request = NULL;
    set_running(call);
    coroutine_switch(&call->green, &call->foreign);
    set_running(NULL);
    if (LIKELY(call->request)) return call->request;
    call->has_blocked = true;
    call->next = table_get(&blocked_calls, call->carrier.thread_number);
    table_put(&blocked_calls, call->carrier.thread_number, call);
    return NULL;
}

Carrier *inline_call_carrier(InlineCall *call) {
    return &call->carrier;
}

void inline_call_reply(InlineCall *call, uint64_t reply) {
    call->carrier.reply = reply;
    if (UNLIKELY(call->has_blocked)) carrier_reply(&call->carrier, reply);
}

/* The OS thread that was left with the call frees it, once it has this last reply. */
static void dismiss(InlineCall *call) {
    table_remove(&blocked_calls, call->carrier.thread_number);
    if (call->next) table_put(&blocked_calls, call->carrier.thread_number, call->next);
    carrier_reply(&call->carrier, 0);
}

void inline_call_free(InlineCall *call) {
    if (UNLIKELY(call->has_blocked)) {
        dismiss(call);
    } else if (spare_count == MOST_SPARE_CALLS) {
        release_stack(call);
    } else {
        call->next = spare_calls;
        spare_calls = call;
        spare_count++;
    }
}

Carrier *inline_call_blocked(const Thread *thread) {
    InlineCall *call = table_get(&blocked_calls, thread->number);
    return call ? &call->carrier : NULL;
}
