/* jdk.internal.vm.Continuation, on which the class library builds virtual threads. A continuation's
 * VM word has the number of its Thread. */
#include "virtual_threads.h"
#include "vitro/class/members.h"
#include "vitro/exec/frame.h"
#include "vitro/heap/handle.h"
#include "vitro/outside/outside.h"

#define STACK_CHUNK "jdk/internal/vm/StackChunk"

typedef struct Continuations {
    Method *enter;
    /* The library takes a continuation for started if it has a StackChunk that is not empty. The
     * frames are elsewhere, so all share this one. */
    Handle chunk;
} Continuations;

static WORLD_STATE(Continuations, continuations);

Thread *continuation_thread(const Object *continuation) {
    return thread_by_number(OBJECT_VM_WORD(uint32_t, continuation));
}

/* HotSpot has no frames for the two methods that switch stacks. */
BUILTIN(register_natives) {
    Class *class = frame_top(thread)->method->owner;
    continuations->enter =
        class_declared_method(class, SYMBOL("enter"), SYMBOL("(L" CONTINUATION ";Z)V"));
    class_declared_method(class, SYMBOL("doYield"), SYMBOL("()I"))->is_hidden = true;
    class_declared_method(class, SYMBOL("enterSpecial"), SYMBOL("(L" CONTINUATION ";ZZ)V"))
        ->is_hidden = true;
    Object *chunk = NEW_OBJECT(thread, STACK_CHUNK);
    if (!chunk) return NO_VALUE;
    NAMED_FIELD(int32_t, chunk, STACK_CHUNK, "bottom") = 1;
    continuations->chunk = handle_create(chunk);
    return NO_VALUE;
}

static Thread *create_thread(const Thread *carrier, Object *continuation) {
    Thread *thread = virtual_thread_create();
    thread->is_switching = true;
    OBJECT_VM_WORD(uint32_t, continuation) = thread->number;
    /* The first updates of JDK 21 make the thread current only from within its continuation. */
    Object *current = carrier->current_object;
    if (current && current != carrier->object) virtual_thread_bind(thread, current);
    return thread;
}

/* continuation, whether it has run before, whether it is a virtual thread's */
BUILTIN(enter) {
    if (!arguments[2].as_int) {
        throw_new(thread, UNSUPPORTED_OPERATION,
                  "Vitro runs a Continuation only as a virtual thread");
        return NO_VALUE;
    }
    if (!thread_make_carrier(thread)) {
        throw_out_of_memory(thread, "unable to allocate a stack for virtual threads");
        return NO_VALUE;
    }
    Object *continuation = arguments[0].as_object;
    Thread *mounted = continuation_thread(continuation);
    SET_REFERENCE(continuation, CONTINUATION, "tail", NULL);
    virtual_thread_run(thread, mounted ? mounted : create_thread(thread, continuation),
                       continuations->enter);
    if (continuation_thread(arguments[0].as_object)) {
        SET_REFERENCE(arguments[0].as_object, CONTINUATION, "tail", *continuations->chunk);
    }
    return NO_VALUE;
}

BUILTIN(yield) {
    Pinning pinning = virtual_thread_pinning(thread);
    if (pinning != NOT_PINNED) return int_value((int32_t)pinning);
    if (virtual_threads_are_too_many()) {
        throw_out_of_memory(thread, "The 3 GB for the stacks of virtual threads are used up");
        return NO_VALUE;
    }
    virtual_thread_yield(thread, THREAD_PARKED, builtin_do_nothing);
}

BUILTIN(get_pinning) {
    return int_value(thread->is_virtual ? (int32_t)virtual_thread_pinning(thread) : NOT_PINNED);
}

BUILTIN(pin) {
    if (thread->pin_count == UINT16_MAX) {
        throw_new(thread, "java/lang/IllegalStateException", "pin overflow");
    } else if (thread->is_virtual) {
        thread->pin_count++;
    }
    return NO_VALUE;
}

BUILTIN(unpin) {
    if (thread->pin_count > 0) {
        thread->pin_count--;
    } else if (thread->is_virtual) {
        throw_new(thread, "java/lang/IllegalStateException", "not pinned");
    }
    return NO_VALUE;
}

static const BuiltinRow continuation_builtins[] = {
    {"registerNatives", "()V", register_natives, SINCE_21},
    {"enterSpecial", "(L" CONTINUATION ";ZZ)V", enter, SINCE_21},
    {"doYield", "()I", yield, SINCE_21},
    {"isPinned0", "(L" CONTINUATION "Scope;)I", get_pinning, SINCE_21},
    {"pin", "()V", pin, SINCE_21},
    {"unpin", "()V", unpin, SINCE_21},
};
REGISTER_BUILTINS(CONTINUATION, continuation_builtins)

static const BuiltinRow support_builtins[] = {
    {"isSupported0", "()Z", builtin_answer_true, SINCE_21},
};
REGISTER_BUILTINS(CONTINUATION "Support", support_builtins)
