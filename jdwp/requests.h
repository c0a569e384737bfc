/* The debugger's event requests, and what they mean for where the VM places probes. */
#ifndef JDWP_REQUESTS_H
#define JDWP_REQUESTS_H

#include "modifiers.h"

typedef enum SuspendPolicy { SUSPEND_NONE, SUSPEND_EVENT_THREAD, SUSPEND_ALL } SuspendPolicy;

typedef struct EventRequest {
    int32_t id;
    EventKind kind;
    SuspendPolicy policy;
    /* Requests of one kind form a list, newest first. Breakpoints have a list for each location. */
    struct EventRequest *next;
    struct EventRequest *previous;
    int32_t modifier_count;
    Modifier modifiers[];
} EventRequest;

/* Reads the arguments of EventRequest.Set and gives the new request's id, unless the Reader fails.
 */
int32_t requests_add(Reader *in);
EventKind read_event_kind(Reader *in);
void requests_clear(EventKind kind, int32_t id);
/* Clears the breakpoints in that class, or all of them if it is NULL. */
void requests_clear_breakpoints(const ClassRecord *class);
void requests_clear_all(void);

/* The request's first modifier of that kind; NULL if it has none. */
const Modifier *find_modifier(const EventRequest *request, ModifierKind kind);

typedef void (*RequestVisitor)(const EventRequest *request, void *context);

/* Calls `matched` for each request of that kind whose modifiers the event passes. A request whose
 * count runs out is cleared. */
void requests_match(EventKind kind, const Event *event, RequestVisitor matched, void *context);

/* Whether the event would suspend a thread. The reverse search asks this, so no count changes. */
bool requests_would_suspend(EventKind kind, const Event *event);
/* Shows every request, in no particular order. */
void requests_visit(RequestVisitor visit, void *context);
/* The newest step request for the thread of that id; NULL if there is none. */
const EventRequest *requests_step_of(uint64_t thread_id);
/* Calls `matched` for each request for the start or the death of the thread with that id. */
void requests_match_thread(EventKind kind, uint64_t id, bool is_virtual, RequestVisitor matched,
                           void *context);

/* The VM calls these through the Listener, to decide where to place probes. */
int requests_interest_in(DebugMethod method);
bool requests_have_breakpoint(DebugMethod method, int index);
bool requests_watch_field(const Symbol *name, bool is_write);

#endif
