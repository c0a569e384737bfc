/* How a virtual thread goes on after it has lost its native stack. */
#ifndef VITRO_EXEC_RESUMING_H
#define VITRO_EXEC_RESUMING_H

#include "instruction.h"

/* call.c */

/* Runs the thread from that handler on, until an entry frame's call returns or throws. */
void interpret(Thread *thread, Handler handler);
/* Like call_method, but nothing on the native stack is needed once the method runs. Every caller
 * must pass the same method. The entry frame is left in place. */
void call_resumably(Thread *thread, Method *method, const Slot *arguments);

/* natives.c: runs `rest` in the native frame, and then leaves that as usual. */
Resumption resume_native(Thread *thread, Frame *frame, Builtin rest);
/* locking.c: for a frame that was entering a monitor. */
Resumption resume_locking(Thread *thread, Frame *frame);

#endif
