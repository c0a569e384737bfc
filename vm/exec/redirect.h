/* The places where a thread can stop with nothing of the interpreter's under way, so that a
 * debugger may drop its frames or make it return. */
#ifndef VITRO_EXEC_REDIRECT_H
#define VITRO_EXEC_REDIRECT_H

#include "slow_paths.h"

enum { REDIRECT_NONE, REDIRECT_POPPED, REDIRECT_RETURN };

/* Stops nest, since a debugger's invoke runs within one. Give the result to stop_end. */
Redirection stop_begin(Thread *thread);
/* True if the thread was redirected meanwhile; `resumption` then says how it goes on. */
bool stop_end(Thread *thread, Redirection outer, Resumption *resumption);

/* Takes the top frame off, and leaves its caller standing at the call. */
void drop_top_frame(Thread *thread);

#endif
