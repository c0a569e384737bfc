/* `stack MOMENT`: a row for each frame of each thread, starting with the thread that runs there.
 * `moment MOMENT`: only the program's own innermost frame. */
#include "questions.h"
#include "vitro/thread/virtual.h"

#include "../arrival.h"
#include "../request.h"
#include "../scope.h"
#include "../sites.h"
#include "../variables.h"
#include "vitro/thread/thread.h"

static const char *state_of(const Thread *thread, const Thread *running) {
    switch (thread->state) {
    case THREAD_RUNNABLE: return thread == running ? "running" : "runnable";
    case THREAD_IN_NATIVE: return "in a native call";
    case THREAD_BLOCKED: return "blocked";
    case THREAD_WAITING: return "waiting";
    case THREAD_PARKED: return "parked";
    case THREAD_SLEEPING: return "sleeping";
    default: return "ended";
    }
}

static Row *row_for_frame(Arrival arrival, const Thread *thread, const Frame *frame) {
    Row *row = row_create(thread, frame, arrival.name);
    if (frame) append_member(&row->text, frame->method->owner->name, frame->method->name);
    row_set(row, "state", state_of(thread, arrival.thread));
    return row;
}

static void print_thread(Arrival arrival, const Thread *thread) {
    bool is_first = true;
    const Frame *callee = NULL;
    for (const Frame *frame = frame_top(thread); frame;
         callee = frame, frame = frame_caller(frame)) {
        if (frame->method->is_hidden && !query.shows_jdk) continue;
        Row *row = row_for_frame(arrival, thread, frame);
        if (is_first) buffer_format(&row->text, " (%s)", state_of(thread, arrival.thread));
        is_first = false;
        row_add_entry(row, "variables", "", NULL);
        if (query.shows_jdk || author_of(frame->method) != AUTHOR_JDK) {
            size_t length = row->text.length;
            buffer_format(&row->text, ": ");
            add_variables(row, "variables", frame, callee);
            if (row->text.length == length + 2) row->text.data[row->text.length = length] = '\0';
        }
        row_print(row);
    }
}

static void print_stacks(Arrival arrival) {
    print_thread(arrival, arrival.thread);
    for (const Thread *thread = thread_next_of_all(NULL); thread;
         thread = thread_next_of_all(thread)) {
        if (thread != arrival.thread) print_thread(arrival, thread);
    }
    scope_require_names();
}

void answer_stack(char **arguments) {
    arrive_at(arguments[0], print_stacks);
}

static void print_moment(Arrival arrival) {
    const Frame *frame = frame_to_show(frame_top(arrival.thread), ~(unsigned)AUTHOR_PROGRAM);
    Row *row = row_for_frame(arrival, arrival.thread, frame);
    if (arrival_is_final())
        buffer_format(&row->text, "%sthe end of the recording", frame ? ": " : "");
    row_print(row);
}

void answer_moment(char **arguments) {
    arrive_at(arguments[0], print_moment);
}
