/* What the other builtins need of virtual threads. */
#ifndef VITRO_JDK_VIRTUAL_THREADS_H
#define VITRO_JDK_VIRTUAL_THREADS_H

#include "threads.h"
#include "vitro/exec/mounting.h"
#include "vitro/thread/monitor.h"

#define VIRTUAL_THREAD "java/lang/VirtualThread"
#define CONTINUATION "jdk/internal/vm/Continuation"

#define VIRTUAL_FIELD(FieldType, object, name) NAMED_FIELD(FieldType, object, VIRTUAL_THREAD, name)

/* The values of VirtualThread.state that the VM reads or writes. */
enum {
    VIRTUAL_NEW = 0,
    VIRTUAL_PARKED = 4,
    VIRTUAL_TIMED_PARKED = 7,
    VIRTUAL_BLOCKING = 12,
    VIRTUAL_BLOCKED = 13,
    VIRTUAL_WAITING = 15,
    VIRTUAL_WAIT = 16,
    VIRTUAL_TIMED_WAITING = 17,
    VIRTUAL_TIMED_WAIT = 18,
    VIRTUAL_TERMINATED = 99,
    VIRTUAL_SUSPENDED = 0x100, /* a flag, set while another thread reads its stack */
};

static inline bool is_virtual_thread_object(const Object *object) {
    return is_library_subtype(object->class, SYMBOL(VIRTUAL_THREAD));
}

/* continuation.c */

/* NULL before the continuation's first run, and after its last. */
Thread *continuation_thread(const Object *continuation);

/* virtual_threads.c */

/* Makes a virtual thread's java.lang.Thread its own. */
void virtual_thread_bind(Thread *thread, Object *object);
/* Whether the java.lang.Thread is a virtual one that has been started, but has no Thread yet. */
bool virtual_thread_awaits_first_mount(const Object *object);
/* java_thread_status, for an unmounted thread. */
int32_t virtual_thread_status(const Thread *thread);

/* virtual_monitors.c */

/* Tells the class library that an unmounted thread waits at a monitor, or has been notified. */
void virtual_thread_publish_state(Thread *thread);
/* Object.wait, for a thread that owns the monitor and unmounts at monitors. When it has the monitor
 * again, `finish` runs with the builtin's arguments. */
typedef void (*WaitFinisher)(Thread *thread, const Slot *arguments, WaitResult result);
_Noreturn void virtual_thread_wait(Thread *thread, Object *object, int64_t milliseconds,
                                   WaitFinisher finish);

#endif
