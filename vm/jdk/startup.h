/* What jdk_start calls in the other files of this folder. */
#ifndef VITRO_JDK_STARTUP_H
#define VITRO_JDK_STARTUP_H

#include "vitro/base/types.h"

void management_start(void);
void management_start_notifier(Thread *thread);
bool unsafe_start(Thread *thread);
bool vendor_start(Thread *thread);

/* Each starts the thread of that name, unless it runs. They may collect and switch threads. */
void jdk_start_signal_dispatcher(Thread *thread);
void jdk_start_attach_listener(Thread *thread);

/* Runs the premain of each -javaagent. False with the cause printed, or thrown. */
bool jdk_start_agents(Thread *thread);

#endif
