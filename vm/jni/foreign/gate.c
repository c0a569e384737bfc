#include "vitro/jni/gate.h"

#include "binding.h"
#include "vitro/exec/upcalls.h"
#include "vitro/jdk/scratch.h"
#include "vitro/jni/carrier.h"
#include "vitro/jni/references.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"
#include "vitro/thread/upcalls.h"

static void convert_arguments(Thread *thread, const Method *method, const Slot *arguments,
                              jvalue *converted) {
    Slot receiver = method_is_static(method) ? object_value(method->owner->mirror) : *arguments++;
    *converted++ = value_to_foreign(thread, TYPE_OBJECT, receiver);
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        Type type = type_of_descriptor(at);
        *converted++ = value_to_foreign(thread, type, *arguments);
        arguments += type_slots(type);
    }
}

static Slot pass_through(Thread *thread, const Method *method, const Slot *arguments, Route route) {
    Activation activation;
    activation_begin(thread, &activation);
    jvalue converted[method->info->argument_slots + 1];
    convert_arguments(thread, method, arguments, converted);
    ForeignCall call = {(void (*)(void))(uintptr_t)method->foreign->address,
                        method->foreign->signature, method->foreign->is_plain, method->info->result,
                        converted};
    uint64_t returned = foreign_call(thread, &call, route == ROUTE_INLINE);
    /* A function that throws may return any bits at all. */
    bool is_meaningless = activation.exception && call.result == TYPE_OBJECT;
    Slot result = is_meaningless ? NO_VALUE : value_from_foreign(thread, call.result, returned);
    activation_end(thread);
    return result;
}

static Slot refuse_in_past(Thread *thread, const Method *method) {
    throw_new(thread, "java/lang/UnsupportedOperationException",
              "native method '%s' cannot run in the past", describe_method(method));
    return NO_VALUE;
}

static Slot call_in_past(Thread *thread, const Method *method, Slot *arguments) {
    Slot result;
    bool is_emulated = jdk_emulate_in_scratch(thread, method, arguments, &result);
    return is_emulated ? result : refuse_in_past(thread, method);
}

Slot gate_call(Thread *thread, Method *method, Slot *arguments) {
    if (UNLIKELY(journal_is_scratch())) return call_in_past(thread, method, arguments);
    const ForeignBinding *binding = binding_of(thread, method);
    if (!binding) return NO_VALUE;
    const ForeignRule *rule = binding->rule;
    Route route = rule->choose_route(thread, arguments);
    /* The thread may have been waiting when the scratch copy was made. */
    if (UNLIKELY(journal_is_scratch())) return refuse_in_past(thread, method);
    if (route == ROUTE_SKIPPED) {
        bool is_long = method->info->result == TYPE_LONG;
        return is_long ? long_value(rule->skipped_result) : int_value(rule->skipped_result);
    }
    Slot result = pass_through(thread, method, arguments, route);
    if (journal_is_kept()) {
        offheap_note_native_call(method->name->text, method->descriptor->text,
                                 arguments + !method_is_static(method));
        if (rule->journal_effects) rule->journal_effects(thread, arguments, result);
    }
    /* Throw a pending Thread.stop now, since the thread might finish before its slice ends. */
    if (UNLIKELY(thread->async_exception)) thread_throw_if_stopped(thread);
    return result;
}

void gate_forget_thread(Thread *thread) {
    activations_forget_thread(thread);
    carrier_dismiss(thread);
}
