/* An observer calls these when its wants_method, wants_bytecode or wants_frame would now answer
 * differently. Running frames change form at once. */
#ifndef VITRO_EXEC_PROBES_H
#define VITRO_EXEC_PROBES_H

#include "vitro/runtime/observer.h"

/* Costs a walk over every thread's frames. */
void probes_replan(Method *method);
/* Costs that, and a walk over the methods that have run. */
void probes_replan_all(void);
void probes_replan_frame(Thread *thread, Frame *frame);

#endif
