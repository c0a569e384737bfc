/* What jdk_start calls in the other files of this folder. */
#ifndef VITRO_JDK_STARTUP_H
#define VITRO_JDK_STARTUP_H

#include "vitro/base/types.h"

void management_start(void);
void management_start_notifier(Thread *thread);
void string_table_start(void);
bool unsafe_start(Thread *thread);
bool boxes_start(Thread *thread);
/* Until this has run, throwing an exception ends the process. */
bool throwing_start(Thread *thread);

/* Each starts the thread of that name, unless it runs. They may collect and switch threads. */
void jdk_start_signal_dispatcher(Thread *thread);
void jdk_start_attach_listener(Thread *thread);

#endif
