/* Takes a thrown exception to its handler. */
#ifndef VITRO_EXEC_UNWIND_H
#define VITRO_EXEC_UNWIND_H

#include "instruction.h"

/* Throws thread->exception from the top frame, and returns where to go on. If no handler is found
 * before the entry frame, that frame is left on top with the exception still set. May collect and
 * switch threads. */
Resumption unwind(Thread *thread);

#endif
