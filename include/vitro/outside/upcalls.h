/* The only functions of higher parts that vm/outside calls. None collects or switches threads. */
#ifndef VITRO_OUTSIDE_UPCALLS_H
#define VITRO_OUTSIDE_UPCALLS_H

#include "vitro/base/table.h"

/* A recording notes the state of parts that are themselves recorded, and so lie higher. */

/* The allocation number that the next object gets: from 1, or 0 while there is no heap. With the
 * tick, it says how far a run has come. */
uint64_t heap_next_number(void);
/* Appends a line for each intrinsic and substitute of vm/jdk: all that decides which methods tick
 * only once. */
void intrinsics_describe(Buffer *text);

/* Some events of the outside concern higher parts. */

/* SIGQUIT has come. vm/jdk prints every thread's stack, and the deadlocks. */
void java_threads_dump(void);

struct Carrier;

/* An OS thread has asked to attach, and vm/jni makes its green thread. In a replay there is no OS
 * thread, and `carrier` is NULL. */
void carrier_receive_attach(struct Carrier *carrier);
/* A thread whose file descriptor is being closed may be in a system call on its carrier, and not
 * parked. vm/jni interrupts that call, if there is one. */
void carrier_interrupt(Thread *thread);

#endif
