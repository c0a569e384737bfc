/* Follows an exception from its throw, through the frames that it leaves, to its handler. */
#include "thread_trace.h"

#include "vitro/base/object.h"
#include "vitro/jdk/jdk.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/throw.h"

#include <string.h>

enum {
    MOST_NAMED_FRAMES = 16,
    MOST_DEEP_OVERFLOWS = 16, /* each costs a record of the whole stack */
};

static Unwinding *unwinding_of(ThreadTrace *trace) {
    Unwinding *unwinding = &trace->unwinding;
    uint64_t number = object_number(trace->thread->exception);
    if (unwinding->exception_number != number) {
        buffer_clear(&unwinding->names);
        *unwinding = (Unwinding){number, .names.outside = true};
    }
    return unwinding;
}

/* Writes what the exception has done since its last event. */
static void show_unwinding(ThreadTrace *trace) {
    Unwinding *unwinding = unwinding_of(trace);
    if (!unwinding->is_shown) {
        const char *text = jdk_describe_exception(trace->thread->exception);
        thread_trace_write(trace, (TraceEvent){.kind = TRACE_THROW, .text = text});
    }
    if (unwinding->named_count > MOST_NAMED_FRAMES) {
        buffer_format(&unwinding->names, "%u more frames",
                      unwinding->named_count - MOST_NAMED_FRAMES);
    }
    TraceEvent event = {.kind = TRACE_LEAVE, .count = unwinding->left_count};
    for (size_t at = 0; at < unwinding->names.length; at += strlen(event.text) + 1) {
        event.text = unwinding->names.data + at;
        thread_trace_write(trace, event);
        event.count = 0;
    }
    unwinding->is_shown = true;
    unwinding->left_count = unwinding->named_count = 0;
    buffer_clear(&unwinding->names);
}

static void append_frame(Buffer *text, const Frame *frame) {
    const Method *method = frame->method;
    buffer_format(text, "%s.%s", class_external_name(method->owner), method->name->text);
    if (frame_is_native(frame)) return;
    int at = frame_bytecode_index(frame);
    int line = method_line_at(method->info, at);
    buffer_format(text, line < 0 ? " at pc %d" : " at pc %d, line %d", at, line);
}

static void leave_unshown_frame(ThreadTrace *trace, const Frame *frame) {
    Unwinding *unwinding = unwinding_of(trace);
    if (!unwinding->is_shown && trace->frames.count == 0) return;
    unwinding->left_count++;
    if (!frame->method->is_hidden && ++unwinding->named_count <= MOST_NAMED_FRAMES) {
        append_frame(&unwinding->names, frame);
        buffer_append(&unwinding->names, "", 1);
    }
    if (unwinding->is_shown && !frame_caller(frame)) show_unwinding(trace);
}

static void leave_shown_frame(ThreadTrace *trace, const Frame *frame) {
    show_unwinding(trace);
    Buffer text = {.outside = true};
    append_frame(&text, frame);
    thread_trace_write(
        trace, (TraceEvent){.kind = TRACE_LEAVE, .frame = frame, .text = text.data, .count = 1});
    buffer_clear(&text);
}

static bool has_steps(const ThreadTrace *trace, const Frame *frame) {
    return is_traced_method(frame->method) && !thread_trace_is_too_deep(trace);
}

/* A runaway recursion is traced for the sake of its overflow. So the first traced frame that a
 * StackOverflowError leaves is shown, with the full stack under it, however deep it lies. */
static bool is_top_of_overflow(ThreadTrace *trace, const Frame *frame) {
    static int shown_count;
    return is_traced_method(frame->method) && !unwinding_of(trace)->is_shown &&
           exception_is(trace->thread, "java/lang/StackOverflowError") &&
           shown_count++ < MOST_DEEP_OVERFLOWS;
}

void trace_frame_unwound(Thread *thread, Frame *frame) {
    if (!is_tracing()) return;
    ThreadTrace *trace = thread_trace_down_to(thread, frame);
    if (has_steps(trace, frame) || is_top_of_overflow(trace, frame)) {
        leave_shown_frame(trace, frame);
    } else {
        leave_unshown_frame(trace, frame);
    }
    if (is_traced_method(frame->method)) trace->frames.count--;
    if (!frame_caller(frame) && trace->has_events && !trace->uncaught) {
        trace->uncaught = jdk_describe_exception(thread->exception);
    }
}

void trace_exception_caught(Thread *thread, Frame *frame, int row) {
    if (!is_tracing()) return;
    ThreadTrace *trace = thread_trace_down_to(thread, frame);
    if (has_steps(trace, frame) || unwinding_of(trace)->is_shown) {
        show_unwinding(trace);
        const Method *method = frame->method;
        const ExceptionHandler *handler = &method->info->handlers[row];
        Buffer text = {.outside = true};
        buffer_format(&text, "%s.%s by exception table row %d: from %d to %d target %d type %s",
                      class_external_name(method->owner), method->name->text, row, handler->start,
                      handler->end, handler->target, handler_type_name(method->info, handler));
        thread_trace_write(
            trace,
            (TraceEvent){.kind = TRACE_CATCH, .frame = frame, .text = text.data, .row = row});
        buffer_clear(&text);
    }
    trace->unwinding.exception_number = 0;
}
