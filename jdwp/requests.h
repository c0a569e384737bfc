/* The debugger's event requests, and what they mean for where the VM places probes. */
#ifndef JDWP_REQUESTS_H
#define JDWP_REQUESTS_H

#include "modifiers.h"

typedef enum SuspendPolicy { SUSPEND_NONE, SUSPEND_EVENT_THREAD, SUSPEND_ALL } SuspendPolicy;

typedef struct EventRequest {
    int32_t id;
    EventKind kind;
    SuspendPolicy policy;
    /* Its chain, newest first: that of its kind or, for a breakpoint, of its location. */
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
/* Those in that class, or all for NULL. */
void requests_clear_breakpoints(const ClassRecord *class);
void requests_clear_all(void);

/* The request's first modifier of that kind; NULL if it has none. */
const Modifier *find_modifier(const EventRequest *request, ModifierKind kind);

typedef void (*RequestVisitor)(const EventRequest *request, void *context);

/* Shows each request of that kind that the event passes. One whose count runs out is cleared. */
void requests_match(EventKind kind, const Event *event, RequestVisitor matched, void *context);

/* For going backward. */
bool requests_would_suspend(EventKind kind, const Event *event);
/* Shows every request, in no particular order. */
void requests_visit(RequestVisitor visit, void *context);
/* The newest step request for the thread of that id; NULL if there is none. */
const EventRequest *requests_step_of(uint64_t thread_id);
/* Shows the requests for the start or the death of the thread of that id. */
void requests_match_thread(EventKind kind, uint64_t id, RequestVisitor matched, void *context);

/* The planning members of the Listener. */
int requests_interest_in(DebugMethod method);
bool requests_have_breakpoint(DebugMethod method, int index);
bool requests_watch_field(const Symbol *name, bool is_write);

#endif
