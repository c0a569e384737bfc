/* The agent's part in running backward. JDWP has no commands for that, so the debugger's ordinary
 * requests decide where a reverse search stops, and ordinary events report the stop. */
#ifndef JDWP_REWIND_H
#define JDWP_REWIND_H

#include "ids.h"

/* Whether the event would suspend a thread. The reverse search asks this through the Listener. */
bool rewind_would_stop(const Event *event);
/* Answers the invocation of a method of vitro.Time, for which no thread has to run. */
DebugError rewind_call_time_method(DebugMethod method, Thread *thread);

#endif
