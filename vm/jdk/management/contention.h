/* How long threads have been blocked and have waited, while ThreadMXBean has that measured.
 * Nothing here collects or switches threads. */
#ifndef VITRO_JDK_CONTENTION_H
#define VITRO_JDK_CONTENTION_H

#include "vitro/types.h"

/* In milliseconds; -1 while nothing is measured. */
typedef struct ContentionTimes {
    int64_t blocked;
    int64_t waited;
} ContentionTimes;

/* Follows each change of a thread's state. */
void contention_note_state(const Thread *thread);
void contention_forget(const Thread *thread);
ContentionTimes contention_times(const Thread *thread);

#endif
