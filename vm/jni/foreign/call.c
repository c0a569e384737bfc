/* The green thread's side of a JNI method's call: it serves a series of requests, the last of which
 * carries the result.
 *
 * A checkpoint may be taken while the thread waits here, and later be resumed in a replay, which
 * has no carrier. So after every wait the thread checks the journal's mode again, and it
 * touches its partner only while that is live. */
#include "inline_call.h"

#include "vitro/base/world.h"
#include "vitro/jni/gate.h"
#include "vitro/jni/references.h"
#include "vitro/outside/input.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

/* Serving a request takes no tick, so after this many in a row the thread lets the others run. */
enum { LONGEST_RUN_OF_REQUESTS = 256 };

/* Whose requests a green thread serves: an inline call's, the launcher's, or its own carrier's. */
typedef struct Partner {
    InlineCall *inline_call;
    bool is_launcher;
} Partner;

static WORLD_STATE(uint32_t, scratch_call_count);

static JNIEnv inline_functions = &jni_functions.named;

JNIEnv *foreign_inline_environment(void) {
    return &inline_functions;
}

bool foreign_is_inline(JNIEnv *environment) {
    return environment == &inline_functions;
}

bool gate_has_foreign_frames(void) {
    return *scratch_call_count > 0;
}

/* Calls the function directly. libffi would sort the arguments into registers at each call, which
 * takes longer than most native functions do. */
static uint64_t perform_plainly(JNIEnv *environment, const ForeignCall *call) {
    typedef jlong (*PlainFunction)(JNIEnv *, jlong, jlong, jlong, jlong, jlong);
    jlong words[MOST_PLAIN_ARGUMENTS - 1] = {0};
    for (unsigned i = 0; i < COUNT_OF(words); i++) {
        if (i + 1 < call->signature->nargs) words[i] = call->arguments[i].j;
    }
    PlainFunction function = (PlainFunction)call->function;
    jvalue result = {.j = function(environment, words[0], words[1], words[2], words[3], words[4])};
    return foreign_value_number(call->result, result);
}

uint64_t foreign_perform(JNIEnv *environment, const ForeignCall *call) {
    if (call->is_plain) return perform_plainly(environment, call);
    void *places[call->signature->nargs];
    places[0] = (void *)&environment;
    for (unsigned i = 1; i < call->signature->nargs; i++) {
        places[i] = (void *)&call->arguments[i - 1];
    }
    union {
        ffi_arg widened; /* libffi's form of an integer narrower than a register */
        jvalue value;
    } result = {.value.j = 0};
    ffi_call(call->signature, call->function, &result, places);
    bool is_narrow = call->result != TYPE_FLOAT && type_size(call->result) < sizeof(jlong);
    return is_narrow ? (uint32_t)result.widened : foreign_value_number(call->result, result.value);
}

static Carrier *carrier_for(Thread *thread, Partner partner) {
    if (partner.inline_call) return inline_call_carrier(partner.inline_call);
    return partner.is_launcher ? carrier_of_launcher() : carrier_of(thread);
}

/* Takes the next request from the carrier, or from the journal. Returns false if the thread must
 * block first. */
static bool take_request(Thread *thread, Partner partner, bool must_wait, Request *request) {
    if (journal_is_scratch()) return false;
    if (journal_mode == JOURNAL_REPLAYING) {
        bool waits = journal_peek() == ENTRY_WAIT;
        if (waits) journal_take(ENTRY_WAIT);
        if (!waits) *request = request_replay();
        return !waits;
    }
    const Request *posted = partner.inline_call ? inline_call_run(partner.inline_call) : NULL;
    if (!posted && must_wait) {
        inputs_add((Input){.kind = INPUT_WAKE, .number = thread->number});
    } else if (!posted) {
        posted = carrier_take_request(carrier_for(thread, partner));
    }
    if (posted) *request = *posted;
    if (!posted && journal_mode == JOURNAL_RECORDING) journal_begin(ENTRY_WAIT);
    return posted != NULL;
}

/* Serves requests until the OPERATION_RETURN, and returns that one. */
static Request serve_requests(Thread *thread, Partner partner) {
    for (int run = 0;; run++) {
        Request request;
        while (!take_request(thread, partner, run >= LONGEST_RUN_OF_REQUESTS, &request)) {
            thread_block(thread, THREAD_IN_NATIVE, -1);
            run = 0;
        }
        if (request.operation == OPERATION_RETURN) {
            request_record(&request);
            return request;
        }
        uint64_t reply = request_serve(thread, &request);
        if (!journal_is_live()) continue;
        if (partner.inline_call) {
            inline_call_reply(partner.inline_call, reply);
        } else {
            carrier_reply(carrier_for(thread, partner), reply);
        }
    }
}

/* A scratch copy may be discarded at any point, so its calls must leave nothing outside the world.
 * They run on the green thread's own stack. */
static uint64_t call_in_scratch(const ForeignCall *call) {
    ++*scratch_call_count;
    uint64_t result = foreign_perform(&inline_functions, call);
    --*scratch_call_count;
    return result;
}

static uint64_t call_inline(Thread *thread, const ForeignCall *call) {
    if (journal_is_scratch()) return call_in_scratch(call);
    Partner partner = {journal_is_live() ? inline_call_create(thread, call) : NULL, false};
    if (journal_is_live() && !partner.inline_call) fatal("no memory is left for a native call");
    uint64_t result = serve_requests(thread, partner).numbers[0];
    if (journal_is_live()) inline_call_free(partner.inline_call);
    return result;
}

static int64_t has_carrier(void *thread) {
    return carrier_of(thread) != NULL;
}

uint64_t foreign_call(Thread *thread, const ForeignCall *call, bool is_inline) {
    if (is_inline) return call_inline(thread, call);
    if (!outside_number(has_carrier, thread)) {
        throw_out_of_memory(thread, "unable to create native thread: possibly out of memory or "
                                    "process/resource limits reached");
        return 0;
    }
    if (journal_is_live()) carrier_order_call(carrier_of(thread), call);
    Request ending = serve_requests(thread, (Partner){0});
    if (ending.numbers[1]) throw_stack_overflow(thread);
    return ending.numbers[0];
}

void foreign_serve_attached(Thread *thread, void *is_launcher) {
    Activation activation;
    activation_begin(thread, &activation);
    serve_requests(thread, (Partner){.is_launcher = is_launcher != NULL});
    activation_end(thread);
    thread->exception = NULL;
}
