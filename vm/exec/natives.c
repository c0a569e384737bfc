/* Runs a method that has no bytecodes, in the frame that its call has pushed. */
#include "actions.h"
#include "executable.h"
#include "locking.h"
#include "redirect.h"
#include "resuming.h"
#include "vitro/heap/handle.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/throw.h"

static Slot report_leaving(Thread *thread, Frame *frame, Slot result) {
    bool is_reference = frame->method->info->result == TYPE_OBJECT;
    Object *object = is_reference ? result.as_object : NULL;
    HOLD(object);
    NOTIFY(method_leaving, thread, frame, is_reference ? object_value(object) : result);
    return is_reference ? object_value(object) : result;
}

static inline Slot finish_native(Thread *thread, Frame *frame, const Executable *executable,
                                 Slot result) {
    if (UNLIKELY(actions_are_watched)) announce_native_result(thread, frame);
    if (!executable->intrinsic_row) outside_check_slice_timeout(thread);
    /* An observer may have come to want it while it waited. */
    if (UNLIKELY(observers[0]) && !thread->exception) {
        plan_method(frame->method);
        if (frame->method->callable.executable->is_wanted)
            return report_leaving(thread, frame, result);
    }
    return result;
}

static Slot run_native(Thread *thread, Frame *frame) {
    Method *method = frame->method;
    const Executable *executable = method->callable.executable;
    if (UNLIKELY(method->access & ACCESS_SYNCHRONIZED)) {
        monitor_enter(thread, method_monitor(frame), frame);
    }
    if (UNLIKELY(executable->is_wanted)) NOTIFY(method_entered, thread, frame);
    if (UNLIKELY(actions_are_watched)) announce_native(thread, frame);
    if (UNLIKELY(thread->exception)) return NO_VALUE;

    Slot *arguments = frame_locals(frame);
    Slot result = executable->builtin ? executable->builtin(thread, arguments)
                                      : gate_call(thread, method, arguments);
    return finish_native(thread, frame, executable, result);
}

/* The caller's operands are whole again, but for a linkTo's MemberName, which was where this is. */
static Resumption throw_from_caller(Thread *thread, Frame *frame) {
    drop_top_frame(thread);
    *(Slot *)frame = NO_VALUE;
    return THROWN;
}

static Resumption throw_abstract(Thread *thread, Frame *frame) {
    const Method *method = frame->method;
    throw_from_caller(thread, frame);
    throw_new(thread, "java/lang/AbstractMethodError", "%s.%s%s",
              class_external_name(method->owner), method->name->text, method->descriptor->text);
    return THROWN;
}

static inline Resumption leave_native(Thread *thread, Frame *frame, Slot result) {
    if (UNLIKELY(thread->exception)) {
        /* As on HotSpot, a debugger sees it thrown in the native frame, but for an intrinsic's. */
        if (!frame->method->callable.executable->intrinsic_row) return THROWN;
        NOTIFY(frame_unwound, thread, frame);
        return throw_from_caller(thread, frame);
    }
    bool has_result = frame->method->info->result != TYPE_VOID;
    drop_top_frame(thread);
    Frame *caller = thread->frame;
    if (has_result) *frame_slot(caller, caller->position->result) = result;
    return resume_after(thread);
}

Resumption slow_native(Thread *thread, Frame *frame) {
    if (UNLIKELY(!frame_is_native(frame))) return throw_abstract(thread, frame);
    return leave_native(thread, frame, run_native(thread, frame));
}

Resumption resume_native(Thread *thread, Frame *frame, Builtin rest) {
    const Executable *executable = executable_of(frame->method);
    Slot result = rest(thread, frame_locals(frame));
    return leave_native(thread, frame, finish_native(thread, frame, executable, result));
}
