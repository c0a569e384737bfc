/* java.lang.Object. */
#include "../threads/virtual_threads.h"
#include "vitro/base/symbol.h"
#include "vitro/heap/handle.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/builtins.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/jdk/jdk.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/monitor.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/throw.h"

BUILTIN(get_class) {
    return object_value(arguments[0].as_object->class->mirror);
}

BUILTIN(hash_code) {
    return int_value(object_identity_hash(arguments[0].as_object));
}

static bool is_cloneable(const Class *class) {
    if (class->component) return true;
    const Class *cloneable = class_find_loaded(loader_boot(), SYMBOL("java/lang/Cloneable"));
    return cloneable && class_is_subtype(class, cloneable);
}

BUILTIN(clone_object) {
    Class *class = arguments[0].as_object->class;
    if (!is_cloneable(class)) {
        throw_new(thread, "java/lang/CloneNotSupportedException", "%s", class_external_name(class));
        return NO_VALUE;
    }
    Object *clone = heap_clone(thread, arguments[0].as_object);
    if (!clone || !class->has_finalizer) return object_value(clone);
    HOLD(clone);
    jdk_register_finalizer(thread, clone);
    return object_value(clone);
}

BUILTIN(notify) {
    monitor_notify(thread, arguments[0].as_object, false);
    return NO_VALUE;
}

BUILTIN(notify_all) {
    monitor_notify(thread, arguments[0].as_object, true);
    return NO_VALUE;
}

static void leave_wait(Thread *thread, const Slot *arguments, bool timed_out, bool interrupted) {
    NOTIFY(monitor_waited, thread, arguments[0].as_object, timed_out);
    thread_honour_suspension(thread);
    if (interrupted && !thread->exception) {
        throw_new(thread, "java/lang/InterruptedException", NULL);
    }
}

/* If the thread was both notified and interrupted, the notification wins, or it would be lost. The
 * interrupt stays pending. */
static void finish_wait(Thread *thread, const Slot *arguments, WaitResult result) {
    bool interrupted = result != WAIT_NOTIFIED && java_thread_take_interrupt(thread);
    leave_wait(thread, arguments, result == WAIT_TIMED_OUT, interrupted);
}

BUILTIN(wait) {
    int64_t milliseconds = arguments[1].as_long;
    NOTIFY(monitor_waiting, thread, arguments[0].as_object, milliseconds);
    Object *object = arguments[0].as_object;
    if (milliseconds < 0) {
        throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
        return NO_VALUE;
    }
    if (!monitor_check_owner(thread, object)) return NO_VALUE;
    bool interrupted = java_thread_take_interrupt(thread);
    if (interrupted || thread->async_exception) {
        leave_wait(thread, arguments, false, interrupted);
    } else if (thread_unmounts_at_monitors(thread)) {
        virtual_thread_wait(thread, object, milliseconds, finish_wait);
    } else {
        int64_t nanoseconds = milliseconds ? milliseconds_to_nanoseconds(milliseconds) : -1;
        finish_wait(thread, arguments, monitor_await_notification(thread, object, nanoseconds));
    }
    return NO_VALUE;
}

static const BuiltinRow object_builtins[] = {
    {"getClass", "()Ljava/lang/Class;", get_class, ALL_JDKS},
    {"hashCode", "()I", hash_code, ALL_JDKS},
    {"clone", "()Ljava/lang/Object;", clone_object, ALL_JDKS},
    {"notify", "()V", notify, ALL_JDKS},
    {"notifyAll", "()V", notify_all, ALL_JDKS},
    {"wait", "(J)V", wait, JDK_17},
    {"wait0", "(J)V", wait, SINCE_21},
};

REGISTER_BUILTINS("java/lang/Object", object_builtins)
