/* What the tracer remembers of each thread from one event to the next. */
#ifndef VITRO_TRACE_THREAD_TRACE_H
#define VITRO_TRACE_THREAD_TRACE_H

#include "tracer.h"

/* An exception on its way down a stack. It is shown only once it reaches a traced frame, because
 * the class library throws and catches many that do not concern the user. */
typedef struct Unwinding {
    uint64_t exception_number;
    bool is_shown;
    /* The frames that it has left since the last event, and that are not shown. */
    uint32_t left_count;
    uint32_t named_count; /* the same without hidden frames, which stack traces leave out too */
    Buffer names;         /* of the first few, each ended by a NUL */
} Unwinding;

typedef struct ThreadTrace {
    const Thread *thread;
    List frames; /* the traced ones, from the bottom */
    Unwinding unwinding;
    uint64_t skipped_steps; /* since the last event */
    bool has_events;
    const char *uncaught; /* the exception that left the thread's first frame; in the store */
} ThreadTrace;

/* tracer.c */

extern const TraceWriter *trace_writer;
bool is_tracing(void);

/* thread_trace.c */

ThreadTrace *thread_trace_of(const Thread *thread);
/* Also makes `frame` the top one, by forgetting those above it, however they ended. */
ThreadTrace *thread_trace_down_to(const Thread *thread, const Frame *frame);
/* Whether the top traced frame lies beyond the writer's deepest level. */
bool thread_trace_is_too_deep(const ThreadTrace *trace);
/* Fills in the event's thread and level, and passes it to the writer. */
void thread_trace_write(ThreadTrace *trace, TraceEvent event);
void thread_trace_free(ThreadTrace *trace);

/* exceptions.c: two of the Observer's members. */

void trace_frame_unwound(Thread *thread, Frame *frame);
void trace_exception_caught(Thread *thread, Frame *frame, int row);

#endif
