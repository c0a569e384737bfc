/* Turns what happens in the VM into Composite commands, and suspends threads as their requests ask.
 */
#ifndef JDWP_EVENTS_H
#define JDWP_EVENTS_H

#include "requests.h"

void events_report(const Event *event);
/* Sends the event once for each of these EventRequests, whether or not it matches them. */
void events_report_as(const Event *event, const List *requests);
/* Queues the event, with request id 0, for the first debugger that attaches. */
void events_greet(const Event *event, SuspendPolicy policy);
/* Sends a thread's start or death after a move in time, when the thread may not exist. It suspends
 * nothing. */
void events_announce_thread(EventKind kind, uint64_t thread_id, bool is_virtual);
/* While events are held they are queued and not sent. A long queue pauses the program. */
void events_hold(bool is_held);
/* Drops the queued events. */
void events_forget(void);

#endif
