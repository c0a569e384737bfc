/* Ties green threads to their java.lang.Thread objects. */
#ifndef VITRO_JDK_JAVA_THREAD_H
#define VITRO_JDK_JAVA_THREAD_H

#include "vitro/base/table.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/thread.h"
#include "vitro/thread/upcalls.h"

/* The next three functions run Java code on the given thread. False means that it threw. */

/* Makes the groups "system" and "main", and the main thread's java.lang.Thread. */
bool java_thread_make_main(Thread *thread);
/* Gives an attached thread its java.lang.Thread, and reports thread_started. A NULL group means
 * "main", and a NULL name gives "Thread-N". */
bool java_thread_attach(Thread *thread, Object *group, const char *name, bool is_daemon);
/* Hands the pending exception, if any, to the uncaught-exception handler, reports thread_ending,
 * runs Thread.exit, releases the monitors, and wakes those who join it. The green thread goes on,
 * with no object, and may be attached again. */
void java_thread_end(Thread *thread);

/* Attach and detach a thread that works for a debugger: a daemon with id 0, in no group's list.
 * Neither runs Java code, since a suspended thread may hold the locks that Thread's constructor
 * takes. */
bool java_thread_attach_unlisted(Thread *thread, Object *group, const char *name);
void java_thread_detach_unlisted(Thread *thread);

/* Starts a daemon of the VM's own, in the group "system", and waits until it has its
 * java.lang.Thread. If it cannot be made, `serve` never runs. */
void java_thread_start_service(Thread *thread, const char *name, void (*serve)(Thread *thread));
/* Blocks until every other thread is a daemon. */
void java_threads_await_last(Thread *thread);

/* The rest neither collect nor switch threads. */

/* Whether the thread is in java_threads_await_last. */
bool java_thread_awaits_last(const Thread *thread);
/* What Thread.currentThread gives. */
static inline Object *java_thread_current_object(const Thread *thread) {
    return UNLIKELY(thread->current_object) ? thread->current_object : thread->object;
}

/* NULL unless the java.lang.Thread is alive. A virtual thread must have been mounted once. */
Thread *java_thread_of(const Object *object);
/* False for an unlisted thread, and for one whose constructor still runs. */
bool java_thread_has_id(const Thread *thread);
bool java_thread_is_daemon(const Thread *thread);
/* As Thread.threadStatus has it. */
int32_t java_thread_status(const Thread *thread);
/* Clears the interrupt flag, and says whether it was set. */
bool java_thread_take_interrupt(Thread *thread);
/* Ends a sleep, wait or park early, so that the thread checks its interrupt flag. */
void java_thread_rouse(Thread *thread);
/* Sets the interrupt flag, and ends any sleep, wait or park. */
void java_thread_interrupt(Thread *thread);
/* Only the class library can wake a virtual thread. So this follows java_thread_interrupt, and has
 * an unlisted thread call Thread.interrupt. False if there is no room for that thread. */
bool java_thread_interrupt_virtual(Thread *thread);
/* Has the thread throw this as soon as it can. */
void java_thread_stop(Thread *thread, Object *exception);

/* What a parked thread told LockSupport that it waits for; else NULL. */
Object *java_thread_park_blocker(const Thread *thread);
/* The thread that owns the monitor or the java.util.concurrent lock that this one waits for. */
Thread *java_thread_blocker(const Thread *thread, bool with_synchronizers);
/* Appends to `cycles` the threads of each deadlock, followed by a NULL. */
void java_threads_find_deadlocks(List *cycles, bool with_synchronizers);
/* Every thread's stack, and the deadlocks. */
void java_threads_append_dump(Buffer *text);

#endif
