/* Runs virtual threads (see thread/virtual.h), and moves their frames on and off their carriers.
 *
 * Unmounting abandons the native stack. So a thread can unmount only where nothing on that stack is
 * needed: in a builtin that names the function which does its remaining work, or in an instruction
 * that enters a monitor. */
#ifndef VITRO_EXEC_MOUNTING_H
#define VITRO_EXEC_MOUNTING_H

#include "vitro/exec/builtin.h"
#include "vitro/thread/virtual.h"

/* Runs the thread on that carrier until it unmounts or ends, and throws what it has ended with. A
 * thread with no frames starts in `first`, with the arguments of the carrier's native method. */
void virtual_thread_run(Thread *carrier, Thread *thread, Method *first);

/* Why a thread cannot unmount. The class library knows these by number. */
typedef enum Pinning {
    NOT_PINNED,
    PINNED_BY_CRITICAL_SECTION = 2,
    PINNED_BY_NATIVE_FRAME,
    PINNED_BY_MONITOR,
} Pinning;

Pinning virtual_thread_pinning(const Thread *thread);
/* Whether the thread, of any kind, is to unmount rather than block at a monitor. */
bool thread_unmounts_at_monitors(const Thread *thread);

/* For a builtin. When the thread is next mounted, `rest` runs in the builtin's place. What
 * else it needs can be left in thread->rest_context. An instruction passes NULL. */
_Noreturn void virtual_thread_yield(Thread *thread, ThreadState state, Builtin rest);

#endif
