/* The observer: starts and ends the trace, and follows calls and bytecodes through the traced
 * frames. */
#include "thread_trace.h"

#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/exec/probes.h"
#include "vitro/explain/value_text.h"
#include "vitro/jdk/jdk.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/runtime/observer.h"
#include "vitro/trace/trace.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

const TraceWriter *trace_writer;
static bool is_on;
static size_t step_count;

/* What is run again on the way back in time has been traced already. */
bool is_tracing(void) {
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

static void stop(const char *remark) {
    is_on = false;
    trace_writer->end(remark);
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

/* Writes the event, unless the frame is too deep to be shown. */
static void write_event(TraceEventKind kind, const Thread *thread, const Frame *frame,
                        const char *text) {
    ThreadTrace *trace = thread_trace_down_to(thread, frame);
    if (thread_trace_is_too_deep(trace)) return;
    thread_trace_write(trace, (TraceEvent){.kind = kind, .frame = frame, .text = text});
}

/* Counts a step of that frame, as shown or as left out. Returns false if the trace has ended. */
static bool take_step(const Thread *thread, const Frame *frame) {
    ThreadTrace *trace = thread_trace_down_to(thread, frame);
    if (!thread_trace_is_too_deep(trace)) return count_step();
    trace->skipped_steps++;
    return true;
}

static void method_entered(Thread *thread, Frame *frame) {
    if (!is_traced(frame) || (frame_is_native(frame) && !take_step(thread, frame))) return;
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
    thread_trace_down_to(thread, frame)->frames.count--;
}

static void bytecode_reached(Thread *thread, Frame *frame) {
    if (!is_traced(frame) || !take_step(thread, frame)) return;
    write_event(TRACE_STEP, thread, frame, NULL);
    const MethodInfo *method = frame->method->info;
    if (!opcode_is_return(method->code[frame_bytecode_index(frame)])) return;
    int position = frame_kinds(frame, NULL).depth - type_slots(method->result);
    bool has_result = method->result != TYPE_VOID;
    method_leaving(thread, frame, has_result ? frame_operands(frame)[position] : NO_VALUE);
}

static void thread_ending(Thread *thread) {
    ThreadTrace *trace = thread_trace_of(thread);
    if (is_tracing() && trace->has_events) {
        trace->frames.count = 0;
        thread_trace_write(trace, (TraceEvent){.kind = TRACE_END, .text = trace->uncaught});
    }
    if (is_tracing() && trace_writer->end_thread) trace_writer->end_thread(thread);
    thread_trace_free(trace);
}

static void vm_started(__attribute__((unused)) Thread *thread) {
    if (!journal_is_first_pass()) return;
    is_on = true;
    probes_replan_all();
}

static void vm_dying(Thread *thread) {
    if (!is_tracing()) return;
    if (step_count > 0 && frame_top(thread)) {
        thread_trace_write(thread_trace_of(thread), (TraceEvent){.kind = TRACE_HALT});
    }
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
    .frame_unwound = trace_frame_unwound,
    .exception_caught = trace_exception_caught,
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
    trace_writer = extension && strcasecmp(extension, ".html") == 0 ? &page_writer : &text_writer;
    if (trace_writer->begin) trace_writer->begin();
    observer_add(&TRACER);
    return !output_has_failed();
}
