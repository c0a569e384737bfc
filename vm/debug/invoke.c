/* Runs a method or a constructor for a debugger, on top of a thread that stands at an event. */
#include "internal.h"
#include "vitro/base/world.h"
#include "vitro/jdk/reflection.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/loader.h"

/* In the world, as the thread may not get to it before a checkpoint or a collection. */
typedef struct Invocation {
    InvokeKind kind;
    Method *method;
    Handle mirror; /* keeps the method's class loaded */
    struct {
        Slot value;
        Handle object; /* stands in for a reference until the call */
    } slots[];
} Invocation;

static void free_invocation(Invocation *invocation) {
    for (int i = 0; i < invocation->method->info->argument_slots; i++) {
        if (invocation->slots[i].object) handle_release(invocation->slots[i].object);
    }
    handle_release(invocation->mirror);
    world_free(invocation);
}

/* ---- On the thread ---- */

static Slot call(Thread *thread, const Invocation *invocation) {
    Slot arguments[ARGUMENT_SLOT_LIMIT];
    for (int i = 0; i < invocation->method->info->argument_slots; i++) {
        Handle object = invocation->slots[i].object;
        arguments[i] = object ? object_value(*object) : invocation->slots[i].value;
    }
    bool selects = invocation->kind == INVOKE_VIRTUAL;
    return (selects ? call_selected : call_method)(thread, invocation->method, arguments);
}

static Slot construct(Thread *thread, Invocation *invocation) {
    Object *object = reflection_allocate(thread, invocation->method->owner);
    if (!object) return NO_VALUE;
    invocation->slots[0].object = handle_create(object);
    call(thread, invocation);
    return object_value(*invocation->slots[0].object);
}

static Value run(Thread *thread, Invocation *invocation) {
    Method *method = invocation->method;
    if (invocation->kind == INVOKE_NEW) return (Value){TYPE_OBJECT, construct(thread, invocation)};
    bool is_ready = !method_is_static(method) || class_initialize(thread, method->owner);
    return (Value){method->info->result, is_ready ? call(thread, invocation) : NO_VALUE};
}

static void run_invocation(Thread *thread, void *argument) {
    /* What the thread was throwing, or was told to throw, waits for the real resumption. */
    Object *thrown = thread->exception;
    Object *to_throw = thread->async_exception;
    HOLD(thrown);
    HOLD(to_throw);
    thread->exception = NULL;
    thread->async_exception = NULL;

    Event event = {.kind = EVENT_INVOKED, .thread = thread, .value = run(thread, argument)};
    free_invocation(argument);
    event.object = thread->exception;
    if (event.object) event.value.slot = NO_VALUE;
    pins_keep(event.value.type == TYPE_OBJECT ? event.value.slot.as_object : NULL);
    pins_keep(event.object);

    thread->exception = thrown;
    if (to_throw) thread->async_exception = to_throw;
    report_event(&event);
}

/* ---- On the loop ---- */

static bool suits(const Method *method, InvokeKind kind, const Class *class,
                  const Object *receiver) {
    bool is_constructor = method->name == SYMBOL("<init>");
    if (kind == INVOKE_NEW) return is_constructor && method->owner == class;
    if (is_constructor || method->name == SYMBOL("<clinit>")) return false;
    /* An interface's static methods are not inherited. */
    if (method_is_static(method))
        return method->owner == class || !class_is_interface(method->owner);
    if (kind == INVOKE_EXACT && (method->access & ACCESS_ABSTRACT)) return false;
    return kind != INVOKE_STATIC && receiver && class_is_subtype(receiver->class, method->owner);
}

static DebugError take_arguments(const Change *change, Invocation *invocation) {
    const Method *method = invocation->method;
    int slot = method_is_static(method) ? 0 : 1;
    size_t position = 0;
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        Slot value;
        DebugError error = change_value(change, position++, method->owner, at, &value);
        if (error) return error;
        Type type = type_of_descriptor(at);
        if (type == TYPE_OBJECT) {
            invocation->slots[slot].object = handle_create(value.as_object);
        } else {
            invocation->slots[slot].value = value;
        }
        slot += type_slots(type);
    }
    return position == change_value_count(change) ? ERROR_NONE : ERROR_ILLEGAL_ARGUMENT;
}

DebugError change_invoke(const Change *change, Thread *thread) {
    Method *method = method_by_number(change->member);
    Object *receiver = debug_find_object(change->object);
    InvokeKind kind = (InvokeKind)change->index;
    if (!method || !suits(method, kind, class_by_number(change->class), receiver)) {
        return ERROR_INVALID_METHODID;
    }
    if (method_is_static(method)) kind = INVOKE_STATIC;

    size_t slot_count = method->info->argument_slots;
    Invocation *invocation =
        world_allocate(sizeof *invocation + slot_count * sizeof invocation->slots[0]);
    invocation->kind = kind;
    invocation->method = method;
    invocation->mirror = handle_create(method->owner->mirror);
    if (kind == INVOKE_VIRTUAL || kind == INVOKE_EXACT) {
        invocation->slots[0].object = handle_create(receiver);
    }
    DebugError error = take_arguments(change, invocation);
    if (error) {
        free_invocation(invocation);
    } else {
        thread_send_invocation(thread, run_invocation, invocation);
    }
    return error;
}
