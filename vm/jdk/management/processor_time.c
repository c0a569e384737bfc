/* Threads' processor times. They all share one OS thread, so each is charged, when it is asked for,
 * the share of that thread's time that its ticks had. Switching threads reads no clock. */
#include <time.h>

#include "../support.h"
#include "thread_usage.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/takeover.h"

typedef struct Reading {
    uint64_t ticks;
    int64_t nanoseconds;
} Reading;

/* As of when the thread was last asked for. */
typedef struct Account {
    Reading own;
    Reading of_all;
} Account;

typedef struct Accounts {
    Table by_thread_number;
    bool is_disabled;
} Accounts;

static WORLD_STATE(Accounts, accounts);

static int64_t ask_processor_time(void *context) {
    (void)context;
    return takeover_processor_time();
}

static int64_t time_of(const Thread *subject) {
    Account *account = table_get(&accounts->by_thread_number, subject->number);
    if (!account) {
        account = world_allocate(sizeof *account);
        table_put(&accounts->by_thread_number, subject->number, account);
    }
    Reading now = {scheduler_ticks(), outside_number(ask_processor_time, NULL)};
    uint64_t new_ticks = thread_ticks(subject) - account->own.ticks;
    if (new_ticks > 0) {
        double share = (double)new_ticks / (double)(now.ticks - account->of_all.ticks);
        int64_t elapsed = now.nanoseconds - account->of_all.nanoseconds;
        account->own.nanoseconds += elapsed > 0 ? (int64_t)(share * (double)elapsed) : 0;
        account->own.ticks += new_ticks;
    }
    account->of_all = now;
    return account->own.nanoseconds;
}

void processor_time_forget(const Thread *thread) {
    world_free(table_remove(&accounts->by_thread_number, thread->number));
}

BUILTIN(get_time) {
    return measure_thread(thread, arguments, time_of);
}

BUILTIN(get_times) {
    return measure_threads(arguments, time_of);
}

BUILTIN(set_enabled) {
    accounts->is_disabled = !arguments[0].as_int;
    return NO_VALUE;
}

static const BuiltinRow time_builtins[] = {
    {"getThreadTotalCpuTime0", "(J)J", get_time, ALL_JDKS},
    {"getThreadUserCpuTime0", "(J)J", get_time, ALL_JDKS},
    {"getThreadTotalCpuTime1", "([J[J)V", get_times, ALL_JDKS},
    {"getThreadUserCpuTime1", "([J[J)V", get_times, ALL_JDKS},
    {"setThreadCpuTimeEnabled0", "(Z)V", set_enabled, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/ThreadImpl", time_builtins)

BUILTIN(is_enabled) {
    return int_value(!accounts->is_disabled);
}

static const BuiltinRow query_builtins[] = {
    {"isThreadCpuTimeEnabled", "()Z", is_enabled, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/VMManagementImpl", query_builtins)
