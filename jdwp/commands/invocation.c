/* What the four commands that invoke a method or a constructor share. */
#include "../rewind.h"
#include "../session.h"
#include "../threads.h"
#include "commands.h"

enum { OPTION_SINGLE_THREADED = 1, OPTION_NONVIRTUAL = 2 };

static void read_arguments(Reader *in, Buffer *arguments) {
    int32_t count = read_count(in, 1);
    if (count > ARGUMENT_SLOT_LIMIT) reader_fail(in, ERROR_ILLEGAL_ARGUMENT);
    for (int32_t i = 0; i < count && !in->error; i++) {
        PlainValue argument = read_value(in);
        buffer_append(arguments, &argument, sizeof argument);
    }
}

static DebugError start(Thread *thread, const Change *change, bool is_single_threaded) {
    Object *thread_object = debug_thread_object(thread);
    DebuggedThread *state = debugged_thread(thread_object);
    if (state->invoke.is_running) return ERROR_ALREADY_INVOKING;
    if (!state->is_at_event) return ERROR_INVALID_THREAD;
    DebugError error = debug_change(change, NULL);
    if (error) return error;
    state->invoke = (PendingInvoke){true, is_single_threaded, session_defer_reply()};
    if (is_single_threaded) {
        threads_resume(debug_thread_object(thread));
    } else {
        threads_resume_all();
    }
    return ERROR_NONE;
}

DebugError invocation_begin(Reader *in, InvokeKind kind, Thread *thread, const ClassRecord *class,
                            Object *receiver) {
    DebugMethod method = read_method(in, class);
    SCOPED_BUFFER(arguments);
    read_arguments(in, &arguments);
    int32_t options = read_i32(in);
    if (in->error) return in->error;
    if (debug_is_time_method(method)) return rewind_call_time_method(method, thread);
    if (kind == INVOKE_VIRTUAL && (options & OPTION_NONVIRTUAL)) kind = INVOKE_EXACT;
    Change change = {
        .kind = CHANGE_INVOKE,
        .thread = debug_thread_number(thread),
        .class = class->number,
        .member = method.number,
        .object = debug_object_id(receiver),
        .index = (int32_t)kind,
        .data = buffer_bytes(&arguments),
    };
    return start(thread, &change, options & OPTION_SINGLE_THREADED);
}

void invocation_finish(const Event *event) {
    Object *thread_object = debug_thread_object(event->thread);
    DebuggedThread *state = debugged_thread(thread_object);
    PendingInvoke invoke = state->invoke;
    if (!invoke.is_running) return; /* the debugger that asked for it has gone */
    state->invoke.is_running = false;
    state->is_at_event = true;
    if (invoke.is_single_threaded) {
        threads_suspend(thread_object);
    } else {
        threads_suspend_all();
    }
    SCOPED_BUFFER(out);
    write_value(&out, event->value);
    write_tagged_object(&out, event->object);
    session_reply(invoke.reply_id, event->error, &out);
}
