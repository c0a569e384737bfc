/* The only functions of higher parts that vm/thread calls. None collects or switches threads. */
#ifndef VITRO_THREAD_UPCALLS_H
#define VITRO_THREAD_UPCALLS_H

#include "vitro/base/types.h"

/* A thread may block with a time-out, and clocks belong to vm/outside. A thread has one timer,
 * which ends in thread_time_out, between slices. A negative time cancels it. */
void outside_set_timer(Thread *thread, int64_t nanoseconds);

/* A trap is a tick at which the running thread must stop, wherever the slices happen to end. The
 * replay of a file needs these. This gives the first trap from `now` on, or UINT64_MAX. */
uint64_t outside_next_trap(uint64_t now);

/* The size of all the objects ever made. The scheduler reads it at each switch, so that allocating
 * need not count for each thread. */
uint64_t heap_allocated_bytes(void);

/* Java code reads Thread.threadStatus as a plain field. So vm/jdk writes it whenever the scheduler
 * changes a thread's state. */
void java_thread_publish_state(Thread *thread);

/* An unmounted virtual thread may now enter the monitor that it waits for. Only the class library's
 * scheduler can mount it again, so vm/jdk tells that. */
void java_thread_ask_for_carrier(Thread *thread);

/* Any thread may have called native code. When it ends, vm/jni frees its local references and its
 * carrier. */
void gate_forget_thread(Thread *thread);

#endif
