/* History's observers must get each report before and after all the others, whenever those are
 * added. A thread that a debugger has stopped is in the middle of the list. So an observer that may
 * stop threads must be preceded by one call of observer_set_first, or the list would shift. */
#ifndef VITRO_RUNTIME_OBSERVER_ORDER_H
#define VITRO_RUNTIME_OBSERVER_ORDER_H

#include "vitro/runtime/observer.h"

/* A later call replaces the observer. */
void observer_set_first(const Observer *observer);
/* To be called once. */
void observer_set_last(const Observer *observer);

#endif
