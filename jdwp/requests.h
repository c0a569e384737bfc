/* The debugger's event requests, and what they mean for where the VM places probes. */
#ifndef JDWP_REQUESTS_H
#define JDWP_REQUESTS_H

#include "modifiers.h"

typedef enum SuspendPolicy { SUSPEND_NONE, SUSPEND_EVENT_THREAD, SUSPEND_ALL } SuspendPolicy;

typedef struct Request {
    int32_t id;
    EventKind kind;
    SuspendPolicy policy;
    /* Its chain, newest first: that of its kind or, for a breakpoint, of its location. */
    struct Request *next;
    struct Request *previous;
    int32_t modifier_count;
    Modifier modifiers[];
} Request;

/* Reads the arguments of EventRequest.Set and gives the new request's id, unless the Reader fails.
 */
int32_t requests_add(Reader *in);
EventKind read_event_kind(Reader *in);
void requests_clear(EventKind kind, int32_t id);
/* Those in that class, or all for NULL. */
void requests_clear_breakpoints(const ClassRecord *class);
void requests_clear_all(void);

/* Shows each request of that kind that the event passes. One whose count runs out is cleared. */
void requests_match(EventKind kind, const Event *event,
                    void (*matched)(const Request *request, void *context), void *context);

/* The planning members of the Listener. */
int requests_interest_in(DebugMethod method);
bool requests_have_breakpoint(DebugMethod method, int index);
bool requests_watch_field(const Symbol *name, bool is_write);

#endif
