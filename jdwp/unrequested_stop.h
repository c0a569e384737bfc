/* Travel in time can end where no request asked for a stop: at the start of history, at a bookmark,
 * or before the program's end. The protocol has no event for that, and an event without a request
 * breaks every debugger. So the stop is reported under a request that the debugger does hold. */
#ifndef JDWP_UNREQUESTED_STOP_H
#define JDWP_UNREQUESTED_STOP_H

#include "ids.h"

/* The Listener's member `stopped`. */
void unrequested_stop_report(const Event *stop, const char *reason);

#endif
