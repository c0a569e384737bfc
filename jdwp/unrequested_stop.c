#include "unrequested_stop.h"

#include <stdio.h>
#include <string.h>

#include "events.h"
#include "threads.h"

/* How well a request serves to report a stop, from worst to best. */
typedef enum Fitness {
    UNFIT,
    FIT_STEP_OF_OTHER_THREAD,
    /* jdb always holds this one, but its wording of a breakpoint misleads less. */
    FIT_EXCEPTION_SUSPENDING_ALL,
    FIT_BREAKPOINT_ELSEWHERE,
    /* VS Code and Eclipse show the exception's message, which gives the reason for the stop. They
     * would evaluate the condition of a breakpoint from elsewhere in the wrong frame. */
    FIT_EXCEPTION_SUSPENDING_THREAD,
    FIT_BREAKPOINT_HERE,
} Fitness;

typedef struct Choice {
    const Event *stop;
    bool may_make_exception;
    Fitness fitness;
    const EventRequest *request;
} Choice;

/* A debugger resumes by itself after an event that it does not like, such as a breakpoint whose
 * condition is false. Where time cannot go on, it would do so for ever. */
enum { MOST_REPORTS_OF_ONE_STOP = 100 };

static uint64_t thread_id_of(const Event *stop) {
    return debug_object_id(debug_thread_object(stop->thread));
}

/* A count would be used up, and debuggers check some filters again for themselves. */
static bool can_be_borrowed(const EventRequest *request, const Event *stop) {
    const Modifier *only = find_modifier(request, MODIFIER_THREAD_ONLY);
    return !find_modifier(request, MODIFIER_COUNT) &&
           !find_modifier(request, MODIFIER_INSTANCE_ONLY) &&
           (!only || only->object == thread_id_of(stop));
}

static Fitness fitness_of_breakpoint(const EventRequest *request, const Event *stop) {
    Location location = find_modifier(request, MODIFIER_LOCATION_ONLY)->location;
    if (location.method.number == stop->location.method.number &&
        location.index == stop->location.index) {
        return FIT_BREAKPOINT_HERE;
    }
    /* IntelliJ keeps breakpoints of its own in the JDK's classes, and never stops for them. */
    return location.method.owner->loader_object ? FIT_BREAKPOINT_ELSEWHERE : UNFIT;
}

static Fitness fitness_of_exception(const EventRequest *request) {
    const Modifier *filter = find_modifier(request, MODIFIER_EXCEPTION_ONLY);
    if (!filter || !filter->exception.is_uncaught) return UNFIT;
    const ClassRecord *class = filter->exception.class;
    if (class && strcmp(debug_class_name(class), "java.lang.Throwable") != 0) return UNFIT;
    return request->policy == SUSPEND_ALL ? FIT_EXCEPTION_SUSPENDING_ALL
                                          : FIT_EXCEPTION_SUSPENDING_THREAD;
}

static Fitness fitness_of(const EventRequest *request, const Choice *choice) {
    if (request->policy == SUSPEND_NONE) return UNFIT;
    if (request->kind == EVENT_SINGLE_STEP) {
        return requests_step_of(thread_id_of(choice->stop)) ? UNFIT : FIT_STEP_OF_OTHER_THREAD;
    }
    if (!can_be_borrowed(request, choice->stop)) return UNFIT;
    if (request->kind == EVENT_BREAKPOINT) return fitness_of_breakpoint(request, choice->stop);
    bool is_usable_exception = request->kind == EVENT_EXCEPTION && choice->may_make_exception;
    return is_usable_exception ? fitness_of_exception(request) : UNFIT;
}

static void consider(const EventRequest *request, void *context) {
    Choice *choice = context;
    Fitness fitness = fitness_of(request, choice);
    if (fitness == UNFIT || fitness < choice->fitness) return;
    if (fitness == choice->fitness && request->id < choice->request->id) return;
    choice->fitness = fitness;
    choice->request = request;
}

/* Returns the best request other than the thread's own step, or NULL. If that is a request for
 * exceptions, `stop` gets an exception to report. */
static const EventRequest *borrow_request(Event *stop, const char *reason) {
    Choice choice = {stop, debug_can_make_objects_unnoticed(), UNFIT, NULL};
    requests_visit(consider, &choice);
    if (!choice.request || choice.request->kind != EVENT_EXCEPTION) return choice.request;
    Change change = {.kind = CHANGE_NEW_THROWABLE,
                     .data = {(const uint8_t *)reason, strlen(reason)}};
    return debug_change(&change, &stop->object) == ERROR_NONE ? choice.request : NULL;
}

/* VS Code and Eclipse, whose steps suspend only their thread, silently step again if a step ends on
 * the line where it began or in filtered code. A second event in the composite prevents that. */
static void choose_requests(Event *stop, const char *reason, List *requests) {
    const EventRequest *step = requests_step_of(thread_id_of(stop));
    if (step && step->policy != SUSPEND_NONE) list_add(requests, (void *)step);
    if (step && step->policy == SUSPEND_ALL) return;
    const EventRequest *borrowed = borrow_request(stop, reason);
    if (borrowed) list_add(requests, (void *)borrowed);
}

static bool is_reported_too_often(void) {
    static uint64_t moment;
    static int count;
    count = debug_moment() == moment ? count + 1 : 1;
    moment = debug_moment();
    return count % MOST_REPORTS_OF_ONE_STOP == 0;
}

static void clear_used_counts(const List *requests) {
    for (uint32_t i = 0; i < requests->count; i++) {
        const EventRequest *request = requests->items[i];
        if (find_modifier(request, MODIFIER_COUNT)) requests_clear(request->kind, request->id);
    }
}

void unrequested_stop_report(const Event *stop, const char *reason) {
    Event event = *stop;
    SCOPED_LIST(requests);
    if (event.thread && !is_reported_too_often()) choose_requests(&event, reason, &requests);
    if (requests.count > 0) {
        events_report_as(&event, &requests);
        clear_used_counts(&requests);
        return;
    }
    fputs("vitro: the program is held still; pause it in the debugger to see where\n", stderr);
    if (event.thread) threads_note_event(debug_thread_object(event.thread), !event.cannot_invoke);
    threads_hold_until_resumed();
}
