/* What ThreadMXBean keeps of each thread: how long it has run, been blocked and waited.
 * Nothing here collects or switches threads. */
#ifndef VITRO_JDK_THREAD_USAGE_H
#define VITRO_JDK_THREAD_USAGE_H

#include "vitro/base/types.h"

/* In milliseconds; -1 while nothing is measured. */
typedef struct ContentionTimes {
    int64_t blocked;
    int64_t waited;
} ContentionTimes;

/* Follows each change of a thread's state. */
void contention_note_state(const Thread *thread);
ContentionTimes contention_times(const Thread *thread);

/* The builtins that take one thread's id, where 0 is the current thread's; and those that take an
 * array of ids and one to fill. A thread that is not alive measures -1. */
typedef int64_t (*ThreadMeasure)(const Thread *subject);
Slot measure_thread(const Thread *current, const Slot *arguments, ThreadMeasure measure);
Slot measure_threads(const Slot *arguments, ThreadMeasure measure);

/* For a thread that ends. */
void contention_forget(const Thread *thread);
void processor_time_forget(const Thread *thread);

#endif
