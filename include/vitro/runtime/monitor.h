/* Monitors as the program sees them: with their exceptions, and their reports to observers. */
#ifndef VITRO_RUNTIME_MONITOR_H
#define VITRO_RUNTIME_MONITOR_H

#include "vitro/thread/monitor.h"

/* May switch threads, and so collect. Always ends with the monitor owned. */
void monitor_enter(Thread *thread, Object *object, Frame *frame);
/* What monitor_enter does before and after it waits. The first returns the object, which may have
 * moved. */
Object *monitor_report_contention(Thread *thread, Object *object);
void monitor_report_entry(Thread *thread);
/* Throws IllegalMonitorStateException unless the thread owns the monitor. */
bool monitor_check_owner(Thread *thread, const Object *object);
/* As Object.notify and Object.notifyAll. */
void monitor_notify(Thread *thread, Object *object, bool all);

#endif
