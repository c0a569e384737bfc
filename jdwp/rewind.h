/* The agent's part in running backward. The protocol knows nothing of it: ordinary requests decide
 * where a search stops, and ordinary events tell of it. */
#ifndef JDWP_REWIND_H
#define JDWP_REWIND_H

#include "ids.h"

/* The Listener's member. */
bool rewind_would_stop(const Event *event);
/* Answers the invocation of a method of vitro.Time, for which no thread has to run. */
DebugError rewind_call_time_method(DebugMethod method, Thread *thread);

#endif
