/* java.lang.Runtime. */
#include "../management/beans.h"
#include "vitro/base/machine.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"

static int64_t count_processors(void *context) {
    (void)context;
    return (int64_t)machine_processors(options.heeds_container);
}

/* Only one of them runs Java code. But programs size their pools by this, and should start the
 * threads that they start on any other VM. */
BUILTIN(available_processors) {
    if (options.processor_count) return int_value((int32_t)options.processor_count);
    return int_value((int32_t)outside_number(count_processors, NULL));
}

BUILTIN(free_memory) {
    SpaceUsage whole = whole_heap_usage();
    return long_value((int64_t)(whole.capacity - whole.used));
}

BUILTIN(total_memory) {
    return long_value((int64_t)whole_heap_usage().capacity);
}

BUILTIN(maximum_memory) {
    return long_value((int64_t)options.maximum_heap_size);
}

BUILTIN(collect) {
    if (!options.disable_explicit_collection) heap_collect_fully("System.gc()");
    /* The reference handler would be at work by now, if it had a processor of its own. */
    if (heap_has_pending_references()) thread_yield(thread);
    return NO_VALUE;
}

static const BuiltinRow runtime_builtins[] = {
    {"availableProcessors", "()I", available_processors, ALL_JDKS},
    {"freeMemory", "()J", free_memory, ALL_JDKS},
    {"totalMemory", "()J", total_memory, ALL_JDKS},
    {"maxMemory", "()J", maximum_memory, ALL_JDKS},
    {"gc", "()V", collect, ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/Runtime", runtime_builtins)
