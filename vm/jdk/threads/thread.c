/* java.lang.Thread, and Unsafe's parking. */
#include "threads.h"
#include "vitro/base/symbol.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/builtins.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/monitor.h"
#include "vitro/runtime/observer.h"
#include "vitro/thread/virtual.h"

/* A smaller size given to Thread's constructor is raised to this, as on HotSpot. */
#define SMALLEST_STACK (136 * KILOBYTE)

BUILTIN(current_thread) {
    return object_value(java_thread_current_object(thread));
}

BUILTIN(yield) {
    thread_yield(thread);
    return NO_VALUE;
}

/* False if it is interrupted. */
static bool sleep_for(Thread *thread, int64_t nanoseconds) {
    int64_t start = outside_monotonic_time();
    for (int64_t left = nanoseconds; left > 0;) {
        bool was_woken = thread_block(thread, THREAD_SLEEPING, left);
        if (java_thread_take_interrupt(thread)) return false;
        left = was_woken ? nanoseconds - (outside_monotonic_time() - start) : 0;
    }
    return true;
}

BUILTIN(sleep_nanoseconds) {
    int64_t nanoseconds = arguments[0].as_long;
    if (nanoseconds < 0) {
        throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
        return NO_VALUE;
    }
    bool interrupted = java_thread_take_interrupt(thread);
    if (!interrupted) {
        thread->waited_count++;
        if (nanoseconds == 0) return yield(thread, arguments);
        interrupted = !sleep_for(thread, nanoseconds);
    }
    thread_honour_suspension(thread);
    if (interrupted && !thread->exception) {
        throw_new(thread, "java/lang/InterruptedException", "sleep interrupted");
    }
    return NO_VALUE;
}

BUILTIN(sleep_milliseconds) {
    int64_t milliseconds = arguments[0].as_long;
    Slot time = long_value(milliseconds < 0 ? -1 : milliseconds_to_nanoseconds(milliseconds));
    return sleep_nanoseconds(thread, &time);
}

/* JDK 17 lets a thread be stopped before it has started. */
static bool is_stillborn(const Thread *thread) {
    return jdk_is(JDK_17) && THREAD_FIELD(bool, thread->object, "stillborn");
}

static void run_started_thread(Thread *thread, void *argument) {
    (void)argument;
    NOTIFY(thread_started, thread);
    thread_honour_suspension(thread);
    if (!thread->exception && !is_stillborn(thread)) {
        Class *class = class_find_loaded(loader_boot(), SYMBOL("java/lang/Thread"));
        Slot receiver = object_value(thread->object);
        call_selected(thread, class_declared_method(class, SYMBOL("run"), SYMBOL("()V")),
                      &receiver);
    }
    java_thread_end(thread);
}

BUILTIN(start) {
    int64_t wanted = HOLDER_FIELD(int64_t, arguments[0].as_object, "stackSize");
    size_t stack_size = wanted > 0 ? larger_size((size_t)wanted, SMALLEST_STACK) : 0;
    Thread *started = thread_create(stack_size, run_started_thread, NULL);
    if (!started) {
        throw_new(thread, "java/lang/OutOfMemoryError",
                  "unable to create native thread: possibly out of memory or process/resource "
                  "limits reached");
        return NO_VALUE;
    }
    started->object = arguments[0].as_object;
    java_thread_bind(started);
    return NO_VALUE;
}

/* Native only in the earlier updates of JDK 17. */
BUILTIN(is_alive) {
    return int_value(java_thread_of(arguments[0].as_object) != NULL);
}

BUILTIN(holds_lock) {
    Object *object = arguments[0].as_object;
    if (!object) throw_null_pointer(thread);
    return int_value(object && monitor_is_owned_by(thread, object));
}

BUILTIN(get_next_id_address) {
    return long_value(NEXT_THREAD_ID_ADDRESS);
}

BUILTIN(get_threads) {
    List threads = java_threads_list();
    return object_value(java_threads_array(thread, &threads));
}

BUILTIN(stop) {
    Thread *target = java_thread_of(arguments[0].as_object);
    if (target == thread) {
        thread->exception = arguments[1].as_object;
    } else if (target) {
        java_thread_stop(target, arguments[1].as_object);
    } else {
        THREAD_FIELD(bool, arguments[0].as_object, "stillborn") = true;
    }
    return NO_VALUE;
}

BUILTIN(suspend) {
    Thread *target = java_thread_of(arguments[0].as_object);
    if (target) target->is_suspended_by_program = true;
    if (target == thread) thread_yield(thread);
    return NO_VALUE;
}

BUILTIN(resume) {
    Thread *target = java_thread_of(arguments[0].as_object);
    if (target) target->is_suspended_by_program = false;
    return NO_VALUE;
}

/* The library has set the flag, and the target may have seen and cleared it since. */
BUILTIN(interrupt) {
    Thread *target = java_thread_of(arguments[0].as_object);
    if (target) java_thread_rouse(target);
    return NO_VALUE;
}

static const BuiltinRow thread_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, ALL_JDKS},
    {"currentThread", "()Ljava/lang/Thread;", current_thread, ALL_JDKS},
    {"yield", "()V", yield, JDK_17},
    {"yield0", "()V", yield, SINCE_21},
    {"sleep", "(J)V", sleep_milliseconds, JDK_17},
    {"sleep0", "(J)V", sleep_nanoseconds, JDK_21},
    {"sleepNanos0", "(J)V", sleep_nanoseconds, JDK_25},
    {"getNextThreadIdOffset", "()J", get_next_id_address, SINCE_21},
    {"start0", "()V", start, ALL_JDKS},
    {"isAlive", "()Z", is_alive, JDK_17 | IN_SOME_UPDATES},
    {"holdsLock", "(Ljava/lang/Object;)Z", holds_lock, ALL_JDKS},
    {"getThreads", "()[Ljava/lang/Thread;", get_threads, ALL_JDKS},
    {"stop0", "(Ljava/lang/Object;)V", stop, JDK_17},
    {"suspend0", "()V", suspend, JDK_17},
    {"resume0", "()V", resume, JDK_17},
    {"interrupt0", "()V", interrupt, ALL_JDKS},
    /* Green threads take equal turns, and the system does not know their names. */
    {"setPriority0", "(I)V", builtin_do_nothing, ALL_JDKS},
    {"setNativeName", "(Ljava/lang/String;)V", builtin_do_nothing, ALL_JDKS},
    {"clearInterruptEvent", "()V", builtin_do_nothing, ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/Thread", thread_builtins)

static const BuiltinRow management_builtins[] = {
    {"getThreads", "()[Ljava/lang/Thread;", get_threads, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/ThreadImpl", management_builtins)

/* In nanoseconds: negative for no limit, and 0 if the time has passed. */
static int64_t time_to_park(bool is_deadline, int64_t time) {
    if (!is_deadline && time == 0) return -1;
    if (time <= 0) return 0;
    if (is_deadline) time = milliseconds_to_nanoseconds(time) - outside_wall_time();
    return time > 0 ? time : 0;
}

BUILTIN(park) {
    thread->waited_count++;
    const Object *object = thread_or_carrier(thread)->object;
    if (!thread->has_permit && !THREAD_FIELD(bool, object, "interrupted")) {
        int64_t nanoseconds = time_to_park(arguments[1].as_int, arguments[2].as_long);
        if (nanoseconds != 0) thread_block(thread, THREAD_PARKED, nanoseconds);
    }
    thread->has_permit = false;
    thread_honour_suspension(thread);
    return NO_VALUE;
}

BUILTIN(unpark) {
    Thread *target = arguments[1].as_object ? java_thread_of(arguments[1].as_object) : NULL;
    if (!target) return NO_VALUE;
    target = thread_or_mounted(target);
    target->has_permit = true;
    if (target->state == THREAD_PARKED) thread_wake_for_lock(target);
    return NO_VALUE;
}

static const BuiltinRow parking_builtins[] = {
    {"park", "(ZJ)V", park, ALL_JDKS},
    {"unpark", "(Ljava/lang/Object;)V", unpark, ALL_JDKS},
};

REGISTER_BUILTINS("jdk/internal/misc/Unsafe", parking_builtins)
