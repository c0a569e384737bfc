/* The observer: follows calls, bytecodes and exceptions through the traced frames. */
#include "tracer.h"

#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/corelib/mirror.h"
#include "vitro/exec/probes.h"
#include "vitro/explain/value_text.h"
#include "vitro/jdk/jdk.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/observer.h"
#include "vitro/trace/trace.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LISTED_UNTRACED_FRAMES = 16 };

/* An exception on its way down a stack. It is shown only once it reaches a traced frame: the class
 * library throws and catches many that are nobody else's business. */
typedef struct Flight {
    uint64_t exception_number;
    bool is_shown;
    uint32_t untraced_count; /* of the frames that it has left since the last event */
    Buffer untraced_names;   /* of the first few, each ended by a NUL */
} Flight;

typedef struct ThreadTrace {
    List frames; /* the traced ones, from the bottom */
    Flight flight;
} ThreadTrace;

static const TraceWriter *writer;
static bool is_on;
static size_t step_count;
static Table thread_traces = {.outside = true};

/* What is run again on the way back in time has been traced already. */
static bool is_tracing(void) {
    return is_on && journal_is_first_pass();
}

static bool wants_method(const Method *method) {
    return is_on && is_traced_method(method);
}

static bool wants_bytecode(const Method *method, __attribute__((unused)) int bytecode_index) {
    return wants_method(method);
}

static bool is_traced(const Frame *frame) {
    return is_tracing() && is_traced_method(frame->method);
}

/* Forgets the frames that lie above this one, however they ended. */
static ThreadTrace *trace_down_to(const Thread *thread, const Frame *frame) {
    ThreadTrace *trace = table_get(&thread_traces, thread->number);
    if (!trace) {
        trace = store_allocate(sizeof *trace);
        trace->frames.outside = trace->flight.untraced_names.outside = true;
        table_put(&thread_traces, thread->number, trace);
    }
    List *frames = &trace->frames;
    while (frames->count > 0 && (const Frame *)frames->items[frames->count - 1] >= frame) {
        frames->count--;
    }
    if (is_traced_method(frame->method)) list_add(frames, (void *)frame);
    return trace;
}

static void write_event(TraceEventKind kind, const Thread *thread, const Frame *frame,
                        const char *text) {
    uint32_t level = trace_down_to(thread, frame)->frames.count;
    writer->write(&(TraceEvent){kind, thread, frame, level, text, 0});
}

static void stop(const char *remark) {
    is_on = false;
    writer->end(remark);
    bool has_own_file = options.trace_file != NULL;
    if (remark && has_own_file) fprintf(stderr, "%s\n", remark);
}

/* False if the trace has to end here. */
static bool count_step(void) {
    if (step_count++ < options.trace_limit && !output_has_failed()) return true;
    Buffer remark = {.outside = true};
    buffer_format(&remark, "The trace stops here, after %zu steps; -XX:TraceLimit= sets the limit.",
                  options.trace_limit);
    stop(output_has_failed() ? NULL : remark.data);
    buffer_clear(&remark);
    probes_replan_all();
    return false;
}

static void method_entered(Thread *thread, Frame *frame) {
    if (!is_traced(frame) || (frame_is_native(frame) && !count_step())) return;
    write_event(TRACE_CALL, thread, frame, NULL);
}

static void method_leaving(Thread *thread, Frame *frame, Slot result) {
    if (!is_traced(frame)) return;
    Type type = frame->method->info->result;
    Buffer text = {.outside = true};
    if (type == TYPE_OBJECT) {
        value_text_object(&text, result.as_object);
    } else if (type != TYPE_VOID) {
        value_text_primitive(&text, type, result);
    }
    write_event(TRACE_RETURN, thread, frame, text.data);
    buffer_clear(&text);
    trace_down_to(thread, frame)->frames.count--;
}

static void bytecode_reached(Thread *thread, Frame *frame) {
    if (!is_traced(frame) || !count_step()) return;
    write_event(TRACE_STEP, thread, frame, NULL);
    const MethodInfo *method = frame->method->info;
    if (!opcode_is_return(method->code[frame_bytecode_index(frame)])) return;
    int position = frame_kinds(frame, NULL).depth - type_slots(method->result);
    bool has_result = method->result != TYPE_VOID;
    method_leaving(thread, frame, has_result ? frame_operands(frame)[position] : NO_VALUE);
}

static Flight *flight_of(ThreadTrace *trace, const Thread *thread) {
    Flight *flight = &trace->flight;
    if (flight->exception_number != object_number(thread->exception)) {
        buffer_clear(&flight->untraced_names);
        *flight = (Flight){object_number(thread->exception), .untraced_names.outside = true};
    }
    return flight;
}

/* Writes what the exception has done since its last event. */
static void show_flight(ThreadTrace *trace, const Thread *thread) {
    Flight *flight = flight_of(trace, thread);
    TraceEvent event = {TRACE_THROW, thread, .level = trace->frames.count};
    if (!flight->is_shown) {
        event.text = jdk_describe_exception(thread->exception);
        writer->write(&event);
    }
    flight->is_shown = true;
    event.kind = TRACE_LEAVE;
    if (flight->untraced_count > LISTED_UNTRACED_FRAMES) {
        buffer_format(&flight->untraced_names, "%u more frames",
                      flight->untraced_count - LISTED_UNTRACED_FRAMES);
    }
    for (size_t at = 0; at < flight->untraced_names.length; at += strlen(event.text) + 1) {
        event.text = flight->untraced_names.data + at;
        writer->write(&event);
    }
    flight->untraced_count = 0;
    buffer_clear(&flight->untraced_names);
}

static void append_frame(Buffer *text, const Frame *frame) {
    const Method *method = frame->method;
    buffer_format(text, "%s.%s", class_external_name(method->owner), method->name->text);
    if (frame_is_native(frame)) return;
    int at = frame_bytecode_index(frame);
    int line = method_line_at(method->info, at);
    buffer_format(text, line < 0 ? " at pc %d" : " at pc %d, line %d", at, line);
}

static void leave_untraced_frame(ThreadTrace *trace, const Thread *thread, const Frame *frame) {
    Flight *flight = flight_of(trace, thread);
    if (!flight->is_shown && trace->frames.count == 0) return;
    if (!frame->method->is_hidden && ++flight->untraced_count <= LISTED_UNTRACED_FRAMES) {
        append_frame(&flight->untraced_names, frame);
        buffer_append(&flight->untraced_names, "", 1);
    }
    if (flight->is_shown && !frame_caller(frame)) show_flight(trace, thread);
}

static void frame_unwound(Thread *thread, Frame *frame) {
    if (!is_tracing()) return;
    ThreadTrace *trace = trace_down_to(thread, frame);
    if (!is_traced(frame)) {
        leave_untraced_frame(trace, thread, frame);
        return;
    }
    show_flight(trace, thread);
    Buffer text = {.outside = true};
    append_frame(&text, frame);
    write_event(TRACE_LEAVE, thread, frame, text.data);
    buffer_clear(&text);
    trace->frames.count--;
}

static void exception_caught(Thread *thread, Frame *frame, int row) {
    if (!is_tracing()) return;
    ThreadTrace *trace = trace_down_to(thread, frame);
    if (is_traced(frame) || flight_of(trace, thread)->is_shown) {
        show_flight(trace, thread);
        const Method *method = frame->method;
        const ExceptionHandler *handler = &method->info->handlers[row];
        Buffer text = {.outside = true};
        buffer_format(&text, "%s.%s by exception table row %d: from %d to %d target %d type %s",
                      class_external_name(method->owner), method->name->text, row, handler->start,
                      handler->end, handler->target, handler_type_name(method->info, handler));
        writer->write(
            &(TraceEvent){TRACE_CATCH, thread, frame, trace->frames.count, text.data, row});
        buffer_clear(&text);
    }
    trace->flight.exception_number = 0;
}

static void thread_ending(Thread *thread) {
    if (is_tracing() && writer->end_thread) writer->end_thread(thread);
    ThreadTrace *trace = table_get(&thread_traces, thread->number);
    if (!trace) return;
    list_clear(&trace->frames);
    buffer_clear(&trace->flight.untraced_names);
}

static void vm_started(__attribute__((unused)) Thread *thread) {
    if (!journal_is_first_pass()) return;
    is_on = true;
    probes_replan_all();
}

static void vm_dying(__attribute__((unused)) Thread *thread) {
    if (!is_tracing()) return;
    Buffer remark = {.outside = true};
    buffer_format(&remark, "Warning: -XX:Trace=");
    size_t bare_length = remark.length;
    patterns_append_unmatched(&remark);
    bool is_needed = remark.length > bare_length || step_count == 0;
    buffer_format(&remark, " matched no method that ran. Patterns look like com.acme.Demo.sum or "
                           "com.acme.*.");
    stop(is_needed ? remark.data : NULL);
    buffer_clear(&remark);
}

static const Observer TRACER = {
    .wants_method = wants_method,
    .wants_bytecode = wants_bytecode,
    .method_entered = method_entered,
    .bytecode_reached = bytecode_reached,
    .method_leaving = method_leaving,
    .frame_unwound = frame_unwound,
    .exception_caught = exception_caught,
    .thread_ending = thread_ending,
    .vm_started = vm_started,
    .vm_dying = vm_dying,
};

bool trace_create(void) {
    if (options.show_locals_in_stack_traces) jdk_show_locals_in_stack_traces();
    if (!options.trace_pattern) return true;
    if (!output_open(options.trace_file)) return false;
    patterns_parse(options.trace_pattern);
    const char *extension = options.trace_file ? strrchr(options.trace_file, '.') : NULL;
    writer = extension && strcasecmp(extension, ".html") == 0 ? &page_writer : &text_writer;
    if (writer->begin) writer->begin();
    observer_add(&TRACER);
    return !output_has_failed();
}
