/* The only function of a higher part that vm/jdk calls. */
#ifndef VITRO_JDK_UPCALLS_H
#define VITRO_JDK_UPCALLS_H

#include "vitro/base/types.h"

/* vm/history defines the class vitro.Time, in a run with a journal. Recordings count on its place
 * in the start-up: after the class library, and before any agent. It may collect and throw. */
bool history_define_time_class(Thread *thread);

#endif
