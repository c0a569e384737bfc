/* jdk.internal.vm.ThreadSnapshot, from which JDK 25 writes its dumps of all threads. No other
 * thread runs while one is taken. */
#include "../stacks/backtrace.h"
#include "virtual_threads.h"
#include "vitro/heap/handle.h"
#include "vitro/jdk/java_thread.h"

#include <jvmti.h>

#define SNAPSHOT "jdk/internal/vm/ThreadSnapshot"
#define LOCK SNAPSHOT "$ThreadLock"

/* ThreadSnapshot.BlockerLockType's */
enum { PARK_BLOCKER, WAITING_TO_LOCK, WAITING_ON };

static void note_blocker(Object *snapshot, const Thread *subject) {
    Object *blocker = monitor_awaited_by(subject);
    int32_t type = subject->state == THREAD_BLOCKED ? WAITING_TO_LOCK : WAITING_ON;
    if (!blocker) {
        blocker = THREAD_FIELD(Object *, subject->object, "parkBlocker");
        type = PARK_BLOCKER;
    }
    NAMED_FIELD(int32_t, snapshot, SNAPSHOT, "blockerTypeOrdinal") = type;
    SET_REFERENCE(snapshot, SNAPSHOT, "blockerObject", blocker);
}

/* Lists the monitors newest first, each with its frame's depth among those that the trace shows. */
static Array *locks_of(Thread *thread, const Thread *subject) {
    int32_t count = (int32_t)subject->lock_count;
    Array *locks = NEW_ARRAY(thread, LOCK, count);
    HOLD(locks);
    const Frame *frame = frame_top(subject);
    int32_t depth = 0;
    for (int32_t i = 0; i < count; i++) {
        Object *lock = NEW_OBJECT(thread, LOCK);
        if (!lock) return NULL;
        const LockRecord *record = &subject->locks[count - 1 - i];
        for (; record->frame && frame && frame != record->frame; frame = frame_caller(frame))
            depth += !frame->method->is_hidden;
        NAMED_FIELD(int32_t, lock, LOCK, "depth") = record->frame ? depth : -1;
        SET_REFERENCE(lock, LOCK, "obj", record->object);
        SET_ELEMENT(locks, i, lock);
    }
    return locks;
}

static void fill(Thread *thread, Object *snapshot, const Thread *subject) {
    HOLD(snapshot);
    NAMED_FIELD(int32_t, snapshot, SNAPSHOT, "threadStatus") = java_thread_status(subject);
    if (subject->carrier) {
        SET_REFERENCE(snapshot, SNAPSHOT, "carrierThread", subject->carrier->object);
    }
    note_blocker(snapshot, subject);
    SET_REFERENCE(snapshot, SNAPSHOT, "stackTrace", visible_stack_trace_of(thread, subject));
    SET_REFERENCE(snapshot, SNAPSHOT, "locks", locks_of(thread, subject));
}

/* Gives null for a thread that is not alive. */
BUILTIN(create) {
    /* Initialising these later could let the subject run. */
    if (!library_class(thread, SYMBOL(LOCK)) ||
        !library_class(thread, SYMBOL("java/lang/StackTraceElement"))) {
        return NO_VALUE;
    }
    Object *snapshot = NEW_OBJECT(thread, SNAPSHOT);
    if (!snapshot) return NO_VALUE;
    HOLD(snapshot);
    const Object *object = arguments[0].as_object;
    const Thread *subject = java_thread_of(object);
    if (!subject && !virtual_thread_awaits_first_mount(object)) return NO_VALUE;
    SET_REFERENCE(snapshot, SNAPSHOT, "name", THREAD_FIELD(Object *, object, "name"));
    NAMED_FIELD(int32_t, snapshot, SNAPSHOT, "threadStatus") =
        JVMTI_JAVA_LANG_THREAD_STATE_RUNNABLE;
    if (subject) fill(thread, snapshot, subject);
    return object_value(snapshot);
}

static const BuiltinRow snapshot_builtins[] = {
    {"create", "(Ljava/lang/Thread;)L" SNAPSHOT ";", create, JDK_25},
};
REGISTER_BUILTINS(SNAPSHOT, snapshot_builtins)
