/* Takes a thrown exception to its handler. */
#ifndef VITRO_EXEC_UNWIND_H
#define VITRO_EXEC_UNWIND_H

#include "instruction.h"

/* Throws thread->exception from the top frame, and says how to go on. If nothing catches it before
 * the entry frame, that is on top afterwards, and the exception is still set. May collect and
 * switch threads. */
Resumption unwind(Thread *thread);

#endif
