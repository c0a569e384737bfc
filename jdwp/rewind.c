#include "rewind.h"

#include "requests.h"
#include "session.h"
#include "threads.h"

static bool would_suspend(const Event *event) {
    switch (event->kind) {
    case EVENT_BYTECODE:
        return requests_would_suspend(EVENT_BREAKPOINT, event) ||
               (event->is_entry && requests_would_suspend(EVENT_METHOD_ENTRY, event));
    case EVENT_METHOD_EXIT:
        return requests_would_suspend(EVENT_METHOD_EXIT, event) ||
               requests_would_suspend(EVENT_METHOD_EXIT_WITH_RETURN_VALUE, event);
    default: return requests_would_suspend(event->kind, event);
    }
}

/* The user has seen the stop of a thread that is still suspended, so a search passes over it. */
bool rewind_would_stop(const Event *event) {
    return would_suspend(event) && !threads_have_stopped_at(event);
}

DebugError rewind_call_time_method(DebugMethod method, Thread *thread) {
    Object *thread_object = debug_thread_object(thread);
    if (threads_suspend_count(thread_object) == 0) return ERROR_THREAD_NOT_SUSPENDED;
    uint32_t number = debug_thread_number(thread);
    /* A reverse search may be running although this thread is suspended. Pausing the VM ends it. */
    threads_hold_time_for(thread_object);
    Object *line = NULL;
    DebugError error = debug_call_time_method(method, number, &line);
    threads_apply_counts();
    SCOPED_BUFFER(out);
    write_tagged_object(&out, line);
    write_tagged_object(&out, NULL); /* the exception */
    session_reply(session_defer_reply(), error, &out);
    return ERROR_NONE;
}
