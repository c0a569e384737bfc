/* How many bytes the threads have allocated, for com.sun.management.ThreadMXBean. */
#include "../support.h"
#include "thread_usage.h"
#include "vitro/outside/outside.h"

/* The counting costs nothing, so only the answers are ever turned off. */
static WORLD_STATE(bool, is_disabled);

/* Objects' sizes depend on the release. */
static int64_t allocated_by(const Thread *subject) {
    return outside_known_number((int64_t)thread_allocated_bytes(subject));
}

BUILTIN(get_of_thread) {
    return measure_thread(thread, arguments, allocated_by);
}

BUILTIN(get_of_threads) {
    return measure_threads(arguments, allocated_by);
}

BUILTIN(get_total) {
    return long_value(outside_known_number((int64_t)heap_allocated_bytes()));
}

BUILTIN(set_enabled) {
    *is_disabled = !arguments[0].as_int;
    return NO_VALUE;
}

static const BuiltinRow allocation_builtins[] = {
    {"getThreadAllocatedMemory0", "(J)J", get_of_thread, ALL_JDKS},
    {"getThreadAllocatedMemory1", "([J[J)V", get_of_threads, ALL_JDKS},
    {"getTotalThreadAllocatedMemory", "()J", get_total, ALL_JDKS},
    {"setThreadAllocatedMemoryEnabled0", "(Z)V", set_enabled, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/ThreadImpl", allocation_builtins)

BUILTIN(is_enabled) {
    return int_value(!*is_disabled);
}

static const BuiltinRow query_builtins[] = {
    {"isThreadAllocatedMemoryEnabled", "()Z", is_enabled, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/VMManagementImpl", query_builtins)
