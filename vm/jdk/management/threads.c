/* The thread MXBean's counts and deadlocks. */
#include "../threads/threads.h"
#include "../support.h"
#include "thread_usage.h"
#include "vitro/jdk/java_thread.h"

static int64_t measure_by_id(int64_t id, ThreadMeasure measure) {
    const Thread *subject = java_thread_by_id(id);
    return subject ? measure(subject) : -1;
}

Slot measure_thread(const Thread *current, const Slot *arguments, ThreadMeasure measure) {
    int64_t id = arguments[0].as_long;
    return long_value(id == 0 ? measure(current) : measure_by_id(id, measure));
}

Slot measure_threads(const Slot *arguments, ThreadMeasure measure) {
    const Array *ids = slot_array(arguments[0]);
    int64_t *results = ARRAY_ELEMENTS(int64_t, arguments[1].as_object);
    for (int32_t i = 0; i < ids->length; i++)
        results[i] = measure_by_id(ARRAY_ELEMENTS(int64_t, ids)[i], measure);
    return NO_VALUE;
}

BUILTIN(get_live_count) {
    return int_value(java_threads_count(false));
}

BUILTIN(get_daemon_count) {
    return int_value(java_threads_count(true));
}

BUILTIN(get_peak_count) {
    return int_value((int32_t)scheduler_thread_counts().peak);
}

BUILTIN(get_total_count) {
    return long_value(scheduler_thread_counts().started);
}

BUILTIN(reset_peak_count) {
    scheduler_reset_peak();
    return NO_VALUE;
}

/* ThreadMXBean is specified not to find a cycle that has a virtual thread in it. */
static void drop_virtual_cycles(List *cycles) {
    uint32_t kept = 0;
    uint32_t start = 0;
    bool has_virtual = false;
    for (uint32_t i = 0; i < cycles->count; i++) {
        Thread *member = cycles->items[kept++] = cycles->items[i];
        if (member) {
            has_virtual |= member->is_virtual;
            continue;
        }
        start = kept = has_virtual ? start : kept;
        has_virtual = false;
    }
    cycles->count = kept;
    if (kept == 0) list_clear(cycles);
}

static Slot deadlocked_threads(Thread *thread, bool with_synchronizers) {
    List cycles = {0};
    java_threads_find_deadlocks(&cycles, with_synchronizers);
    drop_virtual_cycles(&cycles);
    return object_value(cycles.count ? java_threads_array(thread, &cycles) : NULL);
}

BUILTIN(find_monitor_deadlocks) {
    return deadlocked_threads(thread, false);
}

BUILTIN(find_deadlocks) {
    return deadlocked_threads(thread, true);
}

static const BuiltinRow count_builtins[] = {
    {"getLiveThreadCount", "()I", get_live_count, ALL_JDKS},
    {"getDaemonThreadCount", "()I", get_daemon_count, ALL_JDKS},
    {"getPeakThreadCount", "()I", get_peak_count, ALL_JDKS},
    {"getTotalThreadCount", "()J", get_total_count, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/VMManagementImpl", count_builtins)

static const BuiltinRow thread_builtins[] = {
    {"resetPeakThreadCount0", "()V", reset_peak_count, ALL_JDKS},
    {"findMonitorDeadlockedThreads0", "()[Ljava/lang/Thread;", find_monitor_deadlocks, ALL_JDKS},
    {"findDeadlockedThreads0", "()[Ljava/lang/Thread;", find_deadlocks, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/ThreadImpl", thread_builtins)
