/* `exceptions [PATTERN]`: each throw, and where it was caught.
 *
 * A throw's row stays open until a catch clause takes the exception. A finally block that passes it
 * on makes no new row, and nor does its way through the VM's own code. */
#include "questions.h"

#include "../names.h"
#include "../replay.h"
#include "../rows.h"
#include "../scope.h"
#include "../sites.h"
#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/jdk/outcomes.h"
#include "vitro/thread/thread.h"

#include <stdlib.h>

typedef struct Flight {
    Row *row;
    uint64_t exception;
    /* The frame that has it now, which is a finally block's or one that called Java code from C,
     * and what to say if the exception goes no further. */
    int64_t holder_depth;
    const char *ending;
    Buffer holder;
    struct Flight *outer; /* an earlier one of the same thread */
} Flight;

static const char *pattern;
static Table flights = {.outside = true}; /* the latest of each thread, by its number */
static bool has_matched;

static bool matches(const Class *class) {
    for (; pattern && class; class = class->super) {
        if (name_matches(pattern, class->name->text)) return true;
    }
    return !pattern;
}

static void set_holder(Flight *flight, const Thread *thread, const Frame *frame,
                       const char *ending) {
    flight->holder_depth = frame ? frame_depth(thread, frame) : 0;
    flight->ending = ending;
    flight->holder.length = 0;
    if (frame) append_place(&flight->holder, frame);
}

static void land(uint32_t thread_number) {
    Flight *flight = table_remove(&flights, thread_number);
    if (flight->outer) table_put(&flights, thread_number, flight->outer);
    const char *place = flight->holder.length ? flight->holder.data : NULL;
    buffer_format(&flight->row->text, "; %s%s%s", flight->ending, place ? " at " : "",
                  place ? place : "");
    row_set(flight->row, "outcome", flight->ending);
    row_set(flight->row, "caught", place);
    row_close(flight->row);
    buffer_clear(&flight->holder);
    free(flight);
}

/* The thread has another exception in that frame, so those that deeper frames held are gone.
 * Returns the flight of the one that it has. */
static Flight *flight_in(const Thread *thread, const Frame *frame) {
    uint64_t exception = object_number(thread->exception);
    Flight *flight;
    while ((flight = table_get(&flights, thread->number)) && flight->exception != exception &&
           flight->holder_depth > frame_depth(thread, frame)) {
        land(thread->number);
    }
    Flight *found = flight;
    while (found && found->exception != exception)
        found = found->outer;
    while (found && table_get(&flights, thread->number) != found)
        land(thread->number);
    return found;
}

static Row *describe_throw(const Thread *thread) {
    Frame *top = frame_top(thread);
    const Frame *shown = frame_to_show(top, AUTHOR_JDK | AUTHOR_TESTING);
    Row *row = row_create(thread, shown, name_now(thread, PROGRESS_UNDER_WAY));
    Buffer message = {.outside = true};
    exception_append_message(&message, thread->exception);
    const char *name = class_external_name(thread->exception->class);
    buffer_format(&row->text, "%s%s%s", name, message.length ? ": " : "",
                  message.length ? message.data : "");
    row_set(row, "exception", name);
    row_set(row, "message", message.length ? message.data : NULL);
    message.length = 0;
    append_place(&message, top);
    row_set(row, "thrown", message.data);
    if (shown != top) buffer_format(&row->text, "; thrown at %s", message.data);
    buffer_clear(&message);
    return row;
}

static void exception_thrown(Thread *thread, __attribute__((unused)) Frame *catcher,
                             __attribute__((unused)) int handler_index) {
    if (flight_in(thread, frame_top(thread)) || !matches(thread->exception->class)) return;
    has_matched = true;
    if (!scope_has(thread)) return;
    Flight *flight = malloc(sizeof *flight);
    if (!flight) fatal("no memory is left for the answer");
    *flight =
        (Flight){describe_throw(thread), object_number(thread->exception), .ending = "not caught",
                 .holder.outside = true, .outer = table_get(&flights, thread->number)};
    table_put(&flights, thread->number, flight);
    row_open(flight->row);
}

static void exception_caught(Thread *thread, Frame *frame, int row) {
    Flight *flight = flight_in(thread, frame);
    if (!flight) return;
    bool is_finally = frame->method->info->handlers[row].catch_type == 0;
    set_holder(flight, thread, frame, is_finally ? "dropped by the finally block" : "caught");
    if (!is_finally) land(thread->number);
}

static void frame_unwound(Thread *thread, Frame *frame) {
    Flight *flight = frame_called_from_c(frame) ? flight_in(thread, frame) : NULL;
    if (!flight) return;
    Frame *caller = frame_caller(frame);
    set_holder(flight, thread, frame_to_show(caller, AUTHOR_JDK),
               caller ? "caught by the VM" : "not caught");
    flight->holder_depth = frame_depth(thread, frame);
    if (!caller) land(thread->number);
}

static void thread_ending(Thread *thread) {
    while (table_get(&flights, thread->number))
        land(thread->number);
}

static void finish(bool is_whole) {
    while (flights.count > 0)
        land((uint32_t)table_next(&flights, NULL)->key);
    if (is_whole && pattern && !has_matched) require_class(pattern);
}

void answer_exceptions(char **arguments) {
    static const Survey survey = {{.exception_thrown = exception_thrown,
                                   .exception_caught = exception_caught,
                                   .frame_unwound = frame_unwound,
                                   .thread_ending = thread_ending},
                                  .finish = finish};
    pattern = arguments[0];
    replay_survey(&survey);
}
