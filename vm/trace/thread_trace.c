#include "thread_trace.h"

#include "vitro/base/world.h"

#include <stdlib.h>

static Table thread_traces = {.outside = true}; /* by thread number */

ThreadTrace *thread_trace_of(const Thread *thread) {
    ThreadTrace *trace = table_get(&thread_traces, thread->number);
    if (!trace) {
        trace = calloc(1, sizeof *trace);
        if (!trace) fatal("no memory for the trace");
        trace->frames.outside = trace->unwinding.names.outside = true;
        table_put(&thread_traces, thread->number, trace);
    }
    trace->thread = thread;
    return trace;
}

ThreadTrace *thread_trace_down_to(const Thread *thread, const Frame *frame) {
    ThreadTrace *trace = thread_trace_of(thread);
    List *frames = &trace->frames;
    while (frames->count > 0 && (const Frame *)frames->items[frames->count - 1] >= frame) {
        frames->count--;
    }
    if (is_traced_method(frame->method)) list_add(frames, (void *)frame);
    return trace;
}

bool thread_trace_is_too_deep(const ThreadTrace *trace) {
    return trace_writer->deepest_level && trace->frames.count > trace_writer->deepest_level();
}

void thread_trace_write(ThreadTrace *trace, TraceEvent event) {
    event.thread = trace->thread;
    event.level = trace->frames.count;
    if (trace->skipped_steps > 0) {
        trace_writer->write(&(TraceEvent){
            .kind = TRACE_SKIP, .thread = trace->thread, .count = trace->skipped_steps});
    }
    trace->skipped_steps = 0;
    trace->has_events = true;
    trace_writer->write(&event);
}

void thread_trace_free(ThreadTrace *trace) {
    table_remove(&thread_traces, trace->thread->number);
    list_clear(&trace->frames);
    buffer_clear(&trace->unwinding.names);
    free(trace);
}
