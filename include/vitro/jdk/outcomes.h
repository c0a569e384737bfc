/* Watches how a program fares: its tests, its uncaught exceptions and its deadlocks. Each is told
 * to a listener as a mark. The program cannot tell that it is watched, so this works on a live run
 * and on a replay alike. Nothing here collects or switches threads. */
#ifndef VITRO_JDK_OUTCOMES_H
#define VITRO_JDK_OUTCOMES_H

#include "vitro/recording/mark.h"

/* The mark has all but its tick and time, and lasts only for the call. */
typedef void (*OutcomeListener)(const Mark *mark);

/* Adds a listener, before any Java code has run. */
void outcomes_watch(OutcomeListener listener);
/* Appends the exception's message, as far as it can be known without running Java code. */
void exception_append_message(Buffer *text, const Object *exception);
/* Tells the listeners of each deadlock that has formed since the last look. A deadlock is no event
 * that could be waited for, so somebody has to look now and then. */
void outcomes_look_for_deadlocks(void);

#endif
