/* How long threads have been blocked and have waited, while ThreadMXBean has that measured. */
#include "../support.h"
#include "thread_usage.h"
#include "vitro/outside/outside.h"

typedef struct Stopwatch {
    int64_t blocked; /* in nanoseconds */
    int64_t waited;
    ThreadState state;
    int64_t since; /* when it was last read */
} Stopwatch;

typedef struct Contention {
    bool is_measured;
    Table stopwatches; /* by thread number */
} Contention;

static WORLD_STATE(Contention, contention);

static const Stopwatch *read_stopwatch(const Thread *thread) {
    Stopwatch *watch = table_get(&contention->stopwatches, thread->number);
    if (!watch) {
        watch = world_allocate(sizeof *watch);
        table_put(&contention->stopwatches, thread->number, watch);
    }
    int64_t now = outside_monotonic_time();
    switch (watch->state) {
    case THREAD_BLOCKED: watch->blocked += now - watch->since; break;
    case THREAD_WAITING:
    case THREAD_PARKED:
    case THREAD_SLEEPING: watch->waited += now - watch->since; break;
    default: break;
    }
    watch->state = thread->state;
    watch->since = now;
    return watch;
}

void contention_note_state(const Thread *thread) {
    if (UNLIKELY(contention->is_measured)) read_stopwatch(thread);
}

void contention_forget(const Thread *thread) {
    world_free(table_remove(&contention->stopwatches, thread->number));
}

ContentionTimes contention_times(const Thread *thread) {
    if (!contention->is_measured) return (ContentionTimes){-1, -1};
    const Stopwatch *watch = read_stopwatch(thread);
    return (ContentionTimes){watch->blocked / NANOSECONDS_PER_MILLISECOND,
                             watch->waited / NANOSECONDS_PER_MILLISECOND};
}

BUILTIN(is_measured) {
    return int_value(contention->is_measured);
}

static const BuiltinRow query_builtins[] = {
    {"isThreadContentionMonitoringEnabled", "()Z", is_measured, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/VMManagementImpl", query_builtins)

/* Each measurement starts from nothing. */
BUILTIN(set_measured) {
    contention->is_measured = arguments[0].as_int;
    for (const Thread *each = thread_next(NULL); each; each = thread_next(each)) {
        contention_forget(each);
        if (each->object) contention_note_state(each);
    }
    return NO_VALUE;
}

static const BuiltinRow contention_builtins[] = {
    {"setThreadContentionMonitoringEnabled0", "(Z)V", set_measured, ALL_JDKS},
    {"resetContentionTimes0", "(J)V", builtin_do_nothing, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/ThreadImpl", contention_builtins)
