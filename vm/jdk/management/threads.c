/* The thread MXBean's counts, processor times and deadlocks. */
#include <time.h>

#include "../support.h"
#include "../threads/threads.h"
#include "thread_ids.h"
#include "vitro/java_thread.h"
#include "vitro/outside.h"

Table thread_ids_collect(void) {
    Table ids = {0};
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        if (!thread->object) continue;
        uint64_t id = THREAD_FIELD(uint64_t, thread->object, "tid");
        table_put(&ids, id, (void *)(uintptr_t)thread->number);
    }
    return ids;
}

Thread *thread_ids_find(const Table *ids, int64_t id) {
    uint32_t number = (uint32_t)(uintptr_t)table_get(ids, (uint64_t)id);
    Thread *thread = number ? thread_by_number(number) : NULL;
    return thread && thread->object ? thread : NULL;
}

static int32_t count_threads(bool daemons_only) {
    int32_t count = 0;
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        count += thread->object && (!daemons_only || java_thread_is_daemon(thread));
    }
    return count;
}

BUILTIN(get_live_count) {
    return int_value(count_threads(false));
}

BUILTIN(get_daemon_count) {
    return int_value(count_threads(true));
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

/* The threads share one OS thread. Whenever their times are asked for, what it has used since is
 * divided among them by the ticks that each has run, so switching threads reads no clock. */
typedef struct Account {
    uint64_t ticks;
    int64_t nanoseconds;
} Account;

typedef struct Accounts {
    Account total;
    Table by_thread_number;
    bool is_disabled;
} Accounts;

static WORLD_STATE(Accounts, accounts);

static int64_t ask_processor_time(void *context) {
    (void)context;
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

static void settle_accounts(void) {
    Account now = {scheduler_ticks(), outside_number(ask_processor_time, NULL)};
    if (now.ticks == accounts->total.ticks) return;
    double per_tick = (double)(now.nanoseconds - accounts->total.nanoseconds) /
                      (double)(now.ticks - accounts->total.ticks);
    Table old = accounts->by_thread_number;
    accounts->by_thread_number = (Table){0};
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        Account *account = table_remove(&old, thread->number);
        if (!account) account = world_allocate(sizeof *account);
        account->nanoseconds +=
            (int64_t)(per_tick * (double)(thread_ticks(thread) - account->ticks));
        account->ticks = thread_ticks(thread);
        table_put(&accounts->by_thread_number, thread->number, account);
    }
    for (TableEntry *ended = table_next(&old, NULL); ended; ended = table_next(&old, ended))
        world_free(ended->value);
    table_clear(&old);
    accounts->total = now;
}

/* The id 0 is the current thread's. -1 is the time of a thread that is not alive. */
static void find_times(const Thread *current, const int64_t *wanted, int64_t *times,
                       int32_t count) {
    settle_accounts();
    Table ids = thread_ids_collect();
    for (int32_t i = 0; i < count; i++) {
        const Thread *subject = wanted[i] ? thread_ids_find(&ids, wanted[i]) : current;
        const Account *account =
            subject ? table_get(&accounts->by_thread_number, subject->number) : NULL;
        times[i] = account ? account->nanoseconds : -1;
    }
    table_clear(&ids);
}

BUILTIN(get_time) {
    int64_t time;
    find_times(thread, &arguments[0].as_long, &time, 1);
    return long_value(time);
}

BUILTIN(get_times) {
    const Array *ids = slot_array(arguments[0]);
    find_times(thread, ARRAY_ELEMENTS(int64_t, ids),
               ARRAY_ELEMENTS(int64_t, slot_array(arguments[1])), ids->length);
    return NO_VALUE;
}

BUILTIN(is_time_enabled) {
    return int_value(!accounts->is_disabled);
}

BUILTIN(set_time_enabled) {
    accounts->is_disabled = !arguments[0].as_int;
    return NO_VALUE;
}

static Slot deadlocked_threads(Thread *thread, bool with_synchronizers) {
    List cycles = {0};
    java_threads_find_deadlocks(&cycles, with_synchronizers);
    return object_value(cycles.count ? java_threads_array(thread, &cycles) : NULL);
}

BUILTIN(find_monitor_deadlocks) {
    return deadlocked_threads(thread, false);
}

BUILTIN(find_deadlocks) {
    return deadlocked_threads(thread, true);
}

static const BuiltinRow count_builtins[] = {
    {"getLiveThreadCount", NULL, get_live_count},
    {"getDaemonThreadCount", NULL, get_daemon_count},
    {"getPeakThreadCount", NULL, get_peak_count},
    {"getTotalThreadCount", NULL, get_total_count},
    {"isThreadCpuTimeEnabled", NULL, is_time_enabled},
};
REGISTER_BUILTINS("sun/management/VMManagementImpl", count_builtins)

static const BuiltinRow thread_builtins[] = {
    {"resetPeakThreadCount0", NULL, reset_peak_count},
    {"getThreadTotalCpuTime0", NULL, get_time},
    {"getThreadUserCpuTime0", NULL, get_time},
    {"getThreadTotalCpuTime1", NULL, get_times},
    {"getThreadUserCpuTime1", NULL, get_times},
    {"setThreadCpuTimeEnabled0", NULL, set_time_enabled},
    {"findMonitorDeadlockedThreads0", NULL, find_monitor_deadlocks},
    {"findDeadlockedThreads0", NULL, find_deadlocks},
};
REGISTER_BUILTINS("sun/management/ThreadImpl", thread_builtins)
