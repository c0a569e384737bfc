/* The agent's part in running backward. The protocol knows nothing of it: ordinary requests decide
 * where a search stops, and ordinary events tell of it. */
#ifndef JDWP_TRAVEL_H
#define JDWP_TRAVEL_H

#include "ids.h"

/* The Listener's member. */
bool travel_would_stop(const Event *event);
/* Answers the invocation of a method of vitro.Time, for which no thread has to run. */
DebugError travel_call_time_method(DebugMethod method, Thread *thread);

#endif
