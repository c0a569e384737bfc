/* Turns what happens in the VM into Composite commands, and suspends threads as their requests ask.
 */
#ifndef JDWP_EVENTS_H
#define JDWP_EVENTS_H

#include "requests.h"

void events_report(const Event *event);
/* Sends the event once for each of these EventRequests, whether or not it matches them. */
void events_report_as(const Event *event, const List *requests);
/* Keeps the event, as one that nobody requested, for the debugger that has yet to attach. */
void events_greet(const Event *event, SuspendPolicy policy);
/* Tells of the start or death of a thread that may not exist now, and suspends nothing. */
void events_announce_thread(EventKind kind, uint64_t thread_id);
/* Held events are queued. When there are many, the program is paused. */
void events_hold(bool is_held);
/* Drops those that are queued. */
void events_forget(void);

#endif
