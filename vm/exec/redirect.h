/* A stop is a place where a thread can wait with no instruction half done. There a debugger may
 * redirect it: pop its frames, or force a return. */
#ifndef VITRO_EXEC_REDIRECT_H
#define VITRO_EXEC_REDIRECT_H

#include "slow_paths.h"

enum { REDIRECT_NONE, REDIRECT_POPPED, REDIRECT_RETURN };

/* Begins a stop, and returns the enclosing stop's state, to be passed to stop_end. Stops nest,
 * because a debugger's invocation runs inside one. */
Redirection stop_begin(Thread *thread);
/* True if the thread was redirected meanwhile; `resumption` then says how it goes on. */
bool stop_end(Thread *thread, Redirection outer, Resumption *resumption);

/* Pops the top frame and releases its monitors. The caller's position stays at the call. */
void drop_top_frame(Thread *thread);

#endif
