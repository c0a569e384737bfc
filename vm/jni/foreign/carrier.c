#include "inline_call.h"

#include "vitro/base/await_post.h"
#include "vitro/outside/ending.h"
#include "vitro/outside/input.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loan.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/signals.h"
#include "vitro/outside/takeover.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/virtual.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_STACK = 8 * 1024 * 1024,
    /* The stack that a native function is guaranteed: HotSpot's shadow zone, and a little more. */
    STACK_MARGIN = 96 * 1024,
    /* How long to poll before sleeping. Most replies come sooner than a sleep and a wake-up
     * take. */
    PATIENCE_NANOSECONDS = 30 * 1000,
    SPIN_NANOSECONDS = 20 * 1000,
    MOST_DOUBLINGS = 8,
    LOST_SLICE_NANOSECONDS = 1000 * 1000,
    CROWDED_NANOSECONDS = 20 * 1000 * 1000,
};

static Table carriers = {.outside = true}; /* by thread number */
static Carrier *launcher;
static __thread Carrier *own_carrier;

static Carrier *new_carrier(void) {
    Carrier *carrier = calloc(1, sizeof *carrier);
    if (!carrier) return NULL;
    carrier->functions = &jni_functions.named;
    sem_init(&carrier->has_order, 0, 0);
    return carrier;
}

/* A reply that another processor gives is seen soonest by spinning. If the other side is waiting
 * for this very processor, that only loses time, so each failure doubles the number of waits that
 * do without it. */
static bool happens_while_spinning(bool (*has_happened)(void *context), void *context) {
    static _Atomic int failures;
    static _Atomic int waits_to_skip;
    if (waits_to_skip > 0) {
        waits_to_skip--;
        return false;
    }
    for (uint64_t end = uv_hrtime() + SPIN_NANOSECONDS; uv_hrtime() < end;) {
        if (!has_happened(context)) continue;
        if (failures) failures = 0;
        return true;
    }
    if (failures < MOST_DOUBLINGS) failures++;
    waits_to_skip = (1 << failures) - 2;
    return false;
}

/* Polls briefly for a condition, and returns whether it came true. On a busy machine a yield can
 * lose a whole OS time slice; after that has happened, yielding is left out for a while. */
static bool happens_soon(bool (*has_happened)(void *context), void *context) {
    static _Atomic int64_t crowded_until;
    if (has_happened(context) || happens_while_spinning(has_happened, context)) return true;
    int64_t start = (int64_t)uv_hrtime();
    if (start < crowded_until) return false;
    for (;;) {
        sched_yield();
        int64_t now = (int64_t)uv_hrtime();
        if (now - start > LOST_SLICE_NANOSECONDS) crowded_until = now + CROWDED_NANOSECONDS;
        if (has_happened(context)) return true;
        if (now - start > PATIENCE_NANOSECONDS) return false;
    }
}

/* The carrier's side. */

static void post(Carrier *carrier, Request *request) {
    carrier->posted = request;
    if (atomic_exchange(&carrier->needs_waking, false)) {
        inputs_post((Input){.kind = INPUT_WAKE, .number = carrier->thread_number});
    }
}

static bool take_order(void *carrier) {
    return sem_trywait(&((Carrier *)carrier)->has_order) == 0;
}

static bool has_order(void *carrier) {
    int count = 0;
    sem_getvalue(&((Carrier *)carrier)->has_order, &count);
    return count > 0;
}

static void perform_call(Carrier *carrier) {
    /* A nested call will reuse the mailbox. */
    ForeignCall call = carrier->call;
    jvalue arguments[call.signature->nargs - 1];
    call.arguments = memcpy(arguments, carrier->arguments, sizeof arguments);
    bool overflows = (const char *)__builtin_frame_address(0) < carrier->stack_limit;
    recorder_attribute_crashes(carrier->thread_number);
    carrier->call_depth++;
    errno = carrier->foreign_errno;
    uint64_t result = overflows ? 0 : foreign_perform(&carrier->functions, &call);
    carrier->foreign_errno = errno;
    carrier->call_depth--;
    carrier->returned = (Request){.operation = OPERATION_RETURN, .numbers = {result, overflows}};
    post(carrier, &carrier->returned);
}

static Order await_order(Carrier *carrier) {
    if (carrier->turns_loop) loop_run_until(has_order, carrier);
    if (carrier->is_visited) carrier->is_visited = loan_resume();
    for (;;) {
        if (!happens_soon(take_order, carrier)) await_post(&carrier->has_order);
        if (carrier->order != ORDER_BORROW) return carrier->order;
        carrier->is_visited = loan_accept();
    }
}

/* Makes each call that the loop orders, until a reply or the order to end arrives. */
static void obey(void *carrier) {
    while (await_order(carrier) == ORDER_CALL)
        perform_call(carrier);
}

uint64_t carrier_ask(Carrier *carrier, Request *request) {
    carrier->foreign_errno = errno;
    post(carrier, request);
    obey(carrier);
    errno = carrier->foreign_errno;
    return carrier->reply;
}

uint64_t foreign_request(JNIEnv *environment, Request *request) {
    if (foreign_is_inline(environment)) {
        return inline_call_request(request);
    }
    Carrier *carrier = (Carrier *)environment;
    /* The VM is exiting, and serves no more requests. A destructor gets 0. Another thread that
     * happens to make a JNI call now blocks for ever, as it does on HotSpot. */
    if (!loop_is_serving() && (carrier != own_carrier || loop_is_own_thread())) return 0;
    return carrier_ask(carrier, request);
}

static void adopt_os_thread(Carrier *carrier) {
    own_carrier = carrier;
    if (carrier->is_attached) carrier->os_thread = pthread_self();
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
    void *lowest;
    size_t size;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    carrier->stack_limit =
        (char *)lowest + (size > 2 * (size_t)STACK_MARGIN ? STACK_MARGIN : size / 2);
}

static void free_own_carrier(void) {
    sem_destroy(&own_carrier->has_order);
    free(own_carrier);
    own_carrier = NULL;
}

static void *run_carrier(void *carrier) {
    adopt_os_thread(carrier);
    takeover_with_signal_stack(obey, carrier);
    free_own_carrier();
    return NULL;
}

JNIEnv *foreign_environment(void) {
    bool is_inline = inline_call_is_running() || (loop_is_own_thread() && thread_current());
    if (is_inline) return foreign_inline_environment();
    return own_carrier ? &own_carrier->functions : NULL;
}

Thread *carrier_running_thread(void) {
    if (loop_is_own_thread()) return thread_current();
    return own_carrier ? thread_by_number(own_carrier->thread_number) : NULL;
}

JNIEnv *carrier_create_launcher(bool turns_loop) {
    static bool is_launcher = true;
    Thread *thread = thread_create(0, foreign_serve_attached, &is_launcher);
    own_carrier = launcher = thread ? new_carrier() : NULL;
    if (!launcher) return NULL;
    launcher->thread_number = thread->number;
    launcher->is_attached = true;
    launcher->turns_loop = turns_loop;
    if (!turns_loop) {
        adopt_os_thread(launcher);
        table_put(&carriers, thread->number, launcher);
    }
    return &launcher->functions;
}

JNIEnv *carrier_attach(void) {
    Carrier *carrier = new_carrier();
    if (!carrier) return NULL;
    carrier->is_attached = true;
    adopt_os_thread(carrier);
    inputs_post((Input){.kind = INPUT_ATTACH, .carrier = carrier});
    obey(carrier);
    if (carrier->thread_number) return &carrier->functions;
    free_own_carrier();
    return NULL;
}

bool carrier_can_detach(void) {
    return !foreign_is_inline(foreign_environment()) && own_carrier->is_attached &&
           own_carrier->call_depth == 0;
}

void carrier_detach(void) {
    if (own_carrier == launcher) return;
    foreign_request(&own_carrier->functions, &(Request){.operation = OPERATION_RETURN});
    free_own_carrier();
}

/* The loop's side. */

void carrier_give_order(Carrier *carrier, Order order) {
    carrier->order = order;
    sem_post(&carrier->has_order);
}

void carrier_reply(Carrier *carrier, uint64_t reply) {
    borrowing_consider(carrier);
    carrier->reply = reply;
    carrier_give_order(carrier, ORDER_REPLY);
}

void carrier_copy_call(Carrier *carrier, const ForeignCall *call) {
    carrier->call = *call;
    carrier->call.arguments =
        memcpy(carrier->arguments, call->arguments, (call->signature->nargs - 1) * sizeof(jvalue));
}

void carrier_order_call(Carrier *carrier, const ForeignCall *call) {
    borrowing_consider(carrier);
    carrier_copy_call(carrier, call);
    carrier_give_order(carrier, ORDER_CALL);
}

static bool has_posted(void *carrier) {
    return ((Carrier *)carrier)->posted != NULL;
}

Request *carrier_take_request(Carrier *carrier) {
    if (borrowing_is_by(carrier) && !has_posted(carrier)) borrowing_visit(carrier);
    /* If the carrier runs the loop itself, it cannot post while we are here, so polling is
     * useless. */
    bool is_quick = !carrier->turns_loop && happens_soon(has_posted, carrier);
    borrowing_note_crossing(carrier, is_quick);
    if (!is_quick) carrier->needs_waking = true;
    Request *request = atomic_exchange(&carrier->posted, NULL);
    if (request) carrier->needs_waking = false;
    return request;
}

static bool start_os_thread(Carrier *carrier, const Thread *thread) {
    borrowing_end();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    size_t jvm_stack_size = (size_t)(thread->stack_limit - (const char *)thread->stack_base);
    pthread_attr_setstacksize(&attributes, larger_size(jvm_stack_size, SMALLEST_STACK));
    int error = pthread_create(&carrier->os_thread, &attributes, run_carrier, carrier);
    pthread_attr_destroy(&attributes);
    return error == 0;
}

/* A virtual thread uses the OS thread of the platform thread that it is mounted on. */
static uint32_t owner_number(const Thread *thread) {
    return thread_or_carrier(thread)->number;
}

Carrier *carrier_of(Thread *thread) {
    Carrier *carrier = table_get(&carriers, owner_number(thread));
    if (carrier && carrier->thread_number != thread->number)
        carrier->thread_number = thread->number;
    if (carrier) return carrier;
    carrier = new_carrier();
    if (!carrier) return NULL;
    carrier->thread_number = thread->number;
    carrier->may_borrow = true;
    if (!start_os_thread(carrier, thread)) {
        free(carrier);
        return NULL;
    }
    table_put(&carriers, owner_number(thread), carrier);
    return carrier;
}

Carrier *carrier_of_launcher(void) {
    return launcher;
}

void carrier_receive_attach(Carrier *carrier) {
    Thread *thread = thread_create(0, foreign_serve_attached, NULL);
    if (!carrier) return;
    if (thread) {
        carrier->thread_number = thread->number;
        table_put(&carriers, thread->number, carrier);
    }
    carrier_reply(carrier, 0);
}

void carrier_interrupt(Thread *thread) {
    if (!journal_is_live()) return;
    const Carrier *partners[] = {table_get(&carriers, owner_number(thread)),
                                 inline_call_blocked(thread)};
    for (size_t i = 0; i < COUNT_OF(partners); i++) {
        if (partners[i]) pthread_kill(partners[i]->os_thread, CARRIER_INTERRUPT_SIGNAL);
    }
}

/* A thread whose carrier was in a call stays there. Any other gets a new one when it needs it. */
void carriers_forget_os_threads(void) {
    Table before = carriers;
    carriers = (Table){.outside = true};
    for (TableEntry *entry = NULL; (entry = table_next(&before, entry));) {
        const Carrier *carrier = entry->value;
        if (carrier->is_attached || carrier->call_depth > 0) {
            table_put(&carriers, entry->key, entry->value);
        }
    }
    table_clear(&before);
}

void carrier_dismiss(Thread *thread) {
    Carrier *carrier = journal_is_live() ? table_remove(&carriers, thread->number) : NULL;
    if (carrier && borrowing_is_by(carrier)) borrowing_end();
    if (carrier) carrier_give_order(carrier, ORDER_END);
}
