/* java.lang.VirtualThread. The class library schedules virtual threads by itself, and only tells
 * the VM where each starts, ends and changes carriers. */
#include "virtual_threads.h"

#include "vitro/heap/handle.h"
#include "vitro/jdk/inspection.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/observer.h"

#include <jvmti.h>
#include <string.h>

/* VirtualThread has no use for eetop, so java_thread_of works for both kinds of thread. */
void virtual_thread_bind(Thread *thread, Object *object) {
    thread->object = object;
    THREAD_FIELD(int64_t, object, "eetop") = thread->number;
}

bool virtual_thread_awaits_first_mount(const Object *object) {
    if (!is_virtual_thread_object(object) || THREAD_FIELD(int64_t, object, "eetop")) return false;
    int32_t state = VIRTUAL_FIELD(int32_t, object, "state");
    return state != VIRTUAL_NEW && state != VIRTUAL_TERMINATED;
}

int32_t virtual_thread_status(const Thread *thread) {
    enum {
        WAITING = JVMTI_JAVA_LANG_THREAD_STATE_WAITING,
        TIMED_WAITING = JVMTI_JAVA_LANG_THREAD_STATE_TIMED_WAITING,
    };
    switch (VIRTUAL_FIELD(int32_t, thread->object, "state") & ~VIRTUAL_SUSPENDED) {
    case VIRTUAL_PARKED: return WAITING | JVMTI_THREAD_STATE_PARKED;
    case VIRTUAL_TIMED_PARKED: return TIMED_WAITING | JVMTI_THREAD_STATE_PARKED;
    case VIRTUAL_WAIT: return WAITING | JVMTI_THREAD_STATE_IN_OBJECT_WAIT;
    case VIRTUAL_TIMED_WAIT: return TIMED_WAITING | JVMTI_THREAD_STATE_IN_OBJECT_WAIT;
    case VIRTUAL_BLOCKING:
    case VIRTUAL_BLOCKED: return JVMTI_JAVA_LANG_THREAD_STATE_BLOCKED;
    default: return JVMTI_JAVA_LANG_THREAD_STATE_RUNNABLE;
    }
}

bool jdk_virtual_thread_is_runnable(const Thread *thread) {
    return virtual_thread_status(thread) == JVMTI_JAVA_LANG_THREAD_STATE_RUNNABLE;
}

bool jdk_method_switches_stacks(const Method *method) {
    if (method->owner->loader != loader_boot()) return false;
    const Symbol *name = method->name;
    if (method->owner->name == SYMBOL(VIRTUAL_THREAD)) {
        return strncmp(name->text, "notifyJvmti", strlen("notifyJvmti")) == 0;
    }
    if (method->owner->name != SYMBOL(CONTINUATION)) return false;
    return name == SYMBOL("doYield") || name == SYMBOL("enterSpecial") ||
           (jdk_is(JDK_25) && (name == SYMBOL("yield0") || name == SYMBOL("yield")));
}

/* The target may have seen and cleared its flag meanwhile, and must then not get another. */
static void deliver_interrupt(Thread *thread, void *number) {
    const Thread *target = thread_by_number((uint32_t)(uintptr_t)number);
    if (!target || !THREAD_FIELD(bool, target->object, "interrupted")) return;
    Object *object = target->object;
    HOLD(object);
    if (java_thread_attach_unlisted(thread, jdk_thread_group(object), "JDWP Interrupt")) {
        call_virtual(thread, object, "interrupt", "()V");
        java_thread_detach_unlisted(thread);
    }
    thread->exception = NULL;
}

bool java_thread_interrupt_virtual(Thread *thread) {
    return thread_create(0, deliver_interrupt, (void *)(uintptr_t)thread->number) != NULL;
}

BUILTIN(note_start) {
    thread->is_switching = false;
    NOTIFY(thread_started, thread);
    thread_honour_suspension(thread);
    return NO_VALUE;
}

BUILTIN(note_end) {
    NOTIFY(thread_ending, thread);
    thread->is_switching = true;
    return NO_VALUE;
}

/* The carrier and the virtual thread each say when their own part of a switch begins and ends. */
BUILTIN(note_switching) {
    thread->is_switching = arguments[1].as_int;
    return NO_VALUE;
}

static const BuiltinRow virtual_thread_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, SINCE_21},
    {"notifyJvmtiStart", "()V", note_start, SINCE_21},
    {"notifyJvmtiEnd", "()V", note_end, SINCE_21},
    {"notifyJvmtiMount", "(Z)V", note_switching, SINCE_21},
    {"notifyJvmtiUnmount", "(Z)V", note_switching, SINCE_21},
    {"notifyJvmtiHideFrames", "(Z)V", note_switching, JDK_21},
    {"notifyJvmtiDisableSuspend", "(Z)V", builtin_do_nothing, JDK_25},
    {"postPinnedEvent", "(Ljava/lang/String;)V", builtin_do_nothing, JDK_25},
};
REGISTER_BUILTINS(VIRTUAL_THREAD, virtual_thread_builtins)

BUILTIN(current_carrier_thread) {
    return object_value(thread_or_carrier(thread)->object);
}

BUILTIN(set_current_thread) {
    thread->current_object = arguments[1].as_object;
    if (thread->is_virtual && !thread->object) virtual_thread_bind(thread, thread->current_object);
    return NO_VALUE;
}

static const BuiltinRow carrier_builtins[] = {
    {"currentCarrierThread", "()Ljava/lang/Thread;", current_carrier_thread, SINCE_21},
    {"setCurrentThread", "(Ljava/lang/Thread;)V", set_current_thread, SINCE_21},
};
REGISTER_BUILTINS("java/lang/Thread", carrier_builtins)
