/* How many bytes the threads have allocated, for com.sun.management.ThreadMXBean. */
#include "../support.h"
#include "thread_ids.h"
#include "vitro/outside.h"

/* The counting costs nothing, so only the answers are ever turned off. */
static WORLD_STATE(bool, is_disabled);

/* -1 for a thread that is not alive. Objects' sizes depend on the release. */
static int64_t allocated_by(const Thread *subject) {
    return subject ? outside_known_number((int64_t)thread_allocated_bytes(subject)) : -1;
}

/* The id 0 is the current thread's. */
BUILTIN(get_of_thread) {
    if (arguments[0].as_long == 0) return long_value(allocated_by(thread));
    Table ids = thread_ids_collect();
    int64_t bytes = allocated_by(thread_ids_find(&ids, arguments[0].as_long));
    table_clear(&ids);
    return long_value(bytes);
}

BUILTIN(get_of_threads) {
    const Array *wanted = slot_array(arguments[0]);
    Table ids = thread_ids_collect();
    for (int32_t i = 0; i < wanted->length; i++) {
        const Thread *subject = thread_ids_find(&ids, ARRAY_ELEMENTS(int64_t, wanted)[i]);
        ARRAY_ELEMENTS(int64_t, arguments[1].as_object)[i] = allocated_by(subject);
    }
    table_clear(&ids);
    return NO_VALUE;
}

BUILTIN(get_total) {
    return long_value(outside_known_number((int64_t)heap_allocated_bytes()));
}

BUILTIN(set_enabled) {
    *is_disabled = !arguments[0].as_int;
    return NO_VALUE;
}

static const BuiltinRow allocation_builtins[] = {
    {"getThreadAllocatedMemory0", NULL, get_of_thread},
    {"getThreadAllocatedMemory1", NULL, get_of_threads},
    {"getTotalThreadAllocatedMemory", NULL, get_total},
    {"setThreadAllocatedMemoryEnabled0", NULL, set_enabled},
};
REGISTER_BUILTINS("sun/management/ThreadImpl", allocation_builtins)

BUILTIN(is_enabled) {
    return int_value(!*is_disabled);
}

static const BuiltinRow query_builtins[] = {{"isThreadAllocatedMemoryEnabled", NULL, is_enabled}};
REGISTER_BUILTINS("sun/management/VMManagementImpl", query_builtins)
