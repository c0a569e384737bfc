/* The dispatch point, and a request's form in the journal. */
#include "services.h"

#include "vitro/base/world.h"
#include "vitro/classfile/classfile.h"
#include "vitro/outside/journal.h"
#include "vitro/runtime/observer.h"

typedef uint64_t (*Service)(Thread *thread, const Request *request);

static const Service services[] = {
#define X(NAME, name) [OPERATION_##NAME] = serve_##name,
    JNI_CHANGES(X) JNI_QUERIES(X)
#undef X
};

/* The entry says which members are not zero, one bit each, and then has only those. */
static uint64_t number_bit(int index) {
    return UINT64_C(1) << index;
}

static uint64_t text_bit(int index) {
    return number_bit(REQUEST_NUMBERS + index);
}

void request_record(const Request *request) {
    if (journal_mode != JOURNAL_RECORDING) return;
    uint64_t present = 0;
    for (int i = 0; i < REQUEST_NUMBERS; i++) {
        if (request->numbers[i]) present |= number_bit(i);
    }
    for (int i = 0; i < REQUEST_TEXTS; i++) {
        if (request->texts[i].data) present |= text_bit(i);
    }
    journal_begin(ENTRY_REQUEST);
    journal_put_number(request->operation);
    journal_put_number(present);
    for (int i = 0; i < REQUEST_NUMBERS; i++) {
        if (present & number_bit(i)) journal_put_number(request->numbers[i]);
    }
    for (int i = 0; i < REQUEST_TEXTS; i++) {
        if (present & text_bit(i)) journal_put_bytes(request->texts[i]);
    }
}

Request request_replay(void) {
    journal_take(ENTRY_REQUEST);
    uint64_t operation = journal_get_number();
    if (operation >= OPERATION_FIRST_QUERY) journal_diverged("a JNI operation is unknown");
    Request request = {.operation = (Operation)operation};
    uint64_t present = journal_get_number();
    for (int i = 0; i < REQUEST_NUMBERS; i++) {
        if (present & number_bit(i)) request.numbers[i] = journal_get_number();
    }
    for (int i = 0; i < REQUEST_TEXTS; i++) {
        if (present & text_bit(i)) request.texts[i] = journal_get_bytes();
    }
    return request;
}

static void *move_into_world(Bytes *text) {
    if (!text->data) return NULL;
    uint8_t *copy = world_allocate(text->length + 1);
    text->data = memcpy(copy, text->data, text->length);
    return copy;
}

/* Kept out of line, so that its array is off the stack before any Java code runs. */
__attribute__((noinline)) static void *gather_arguments(Request *request) {
    uint64_t numbers[ARGUMENT_SLOT_LIMIT];
    size_t count = call_gather_arguments(request, numbers);
    request->texts[0] = (Bytes){(const uint8_t *)numbers, count * sizeof numbers[0]};
    return move_into_world(&request->texts[0]);
}

/* A checkpoint may be taken while a service runs Java code, so the texts must be in the world. */
static void *secure_text(Request *request, int index) {
    bool has_arguments = request->operation == OPERATION_CALL && journal_mode != JOURNAL_REPLAYING;
    if (has_arguments && index == 0) return gather_arguments(request);
    return request->operation == OPERATION_SET_REGION ? NULL
                                                      : move_into_world(&request->texts[index]);
}

/* An observer may stop the thread at a field. */
bool request_is_simple(const Request *request) {
    switch (request->operation) {
    case OPERATION_GET_PRIMITIVE_FIELD:
    case OPERATION_GET_OBJECT_FIELD:
    case OPERATION_SET_FIELD: return !observers[0];
    case OPERATION_DELETE_REFERENCE:
    case OPERATION_SET_REGION: return true;
    default: return request->operation > OPERATION_FIRST_QUERY;
    }
}

uint64_t request_serve(Thread *thread, Request *request) {
    if (request->operation > OPERATION_FIRST_QUERY) {
        return services[request->operation](thread, request);
    }
    __attribute__((unused)) WORLD_SCOPED void *first_text = secure_text(request, 0);
    __attribute__((unused)) WORLD_SCOPED void *second_text = secure_text(request, 1);
    request_record(request);
    uint64_t reply = services[request->operation](thread, request);
    if (thread->exception) {
        activation_current(thread)->exception = thread->exception;
        thread->exception = NULL;
    }
    return reply;
}
