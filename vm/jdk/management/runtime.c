/* The runtime and class-loading MXBeans, and which optional parts of management there are. */
#include <unistd.h>

#include "../startup.h"
#include "beans.h"
#include "vitro/corelib/strings.h"
#include "vitro/exec/frame.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

typedef struct StartTime {
    int64_t wall;
    int64_t monotonic;
} StartTime;

static WORLD_STATE(StartTime, start_time);

void management_start(void) {
    *start_time = (StartTime){outside_wall_time(), outside_monotonic_time()};
}

BUILTIN(get_startup_time) {
    return long_value(start_time->wall / NANOSECONDS_PER_MILLISECOND);
}

int64_t uptime_at(int64_t time) {
    return (time - start_time->monotonic) / NANOSECONDS_PER_MILLISECOND;
}

BUILTIN(get_uptime) {
    return long_value(uptime_at(outside_monotonic_time()));
}

BUILTIN(get_version) {
    return object_value(string_new(thread, "3.0"));
}

/* The others stay false, and the library refuses their use. */
BUILTIN(init_optional_support) {
    static const char *const supported[] = {
        "currentThreadCpuTimeSupport",
        "otherThreadCpuTimeSupport",
        "objectMonitorUsageSupport",
        "synchronizerUsageSupport",
        "threadContentionMonitoringSupport",
        "threadAllocatedMemorySupport",
        "gcNotificationSupport",
    };
    const Class *class = frame_top(thread)->method->owner;
    for (size_t i = 0; i < COUNT_OF(supported); i++) {
        const Field *field = class_declared_field(class, symbol_of(supported[i]), NULL);
        OBJECT_FIELD(bool, class->mirror, field->offset) = true;
    }
    NAMED_FIELD(bool, class->mirror, "sun/management/VMManagementImpl",
                "remoteDiagnosticCommandsSupport") = recording_version() > 1;
    return NO_VALUE;
}

static int64_t ask_process_id(void *context) {
    (void)context;
    return getpid();
}

BUILTIN(get_process_id) {
    return int_value((int32_t)outside_number(ask_process_id, NULL));
}

BUILTIN(get_arguments) {
    return object_value(string_array_of(thread, &options.arguments));
}

BUILTIN(get_available_processors) {
    Slot runtime = call_static(thread, "java/lang/Runtime", "getRuntime", "()Ljava/lang/Runtime;");
    if (thread->exception) return NO_VALUE;
    return call_virtual(thread, runtime.as_object, "availableProcessors", "()I");
}

/* Array classes do not count. */
static int64_t count_classes(bool unloaded_only) {
    int64_t count = 0;
    for (uint32_t number = 1; number < class_number_limit(); number++) {
        const ClassRecord *record = class_record_by_number(number);
        if (record && record->file && !(unloaded_only && class_by_number(number))) count++;
    }
    return count;
}

BUILTIN(get_total_class_count) {
    return long_value(count_classes(false));
}

BUILTIN(get_unloaded_class_count) {
    return long_value(count_classes(true));
}

BUILTIN(get_verbose_class) {
    return int_value(classes_are_logged());
}

BUILTIN(get_verbose_collections) {
    return int_value(heap_is_logging());
}

static const BuiltinRow runtime_builtins[] = {
    {"getVersion0", "()Ljava/lang/String;", get_version, ALL_JDKS},
    {"initOptionalSupportFields", "()V", init_optional_support, ALL_JDKS},
    {"getStartupTime", "()J", get_startup_time, ALL_JDKS},
    {"getUptime0", "()J", get_uptime, ALL_JDKS},
    {"getProcessId", "()I", get_process_id, ALL_JDKS},
    {"getVmArguments0", "()[Ljava/lang/String;", get_arguments, ALL_JDKS},
    {"getAvailableProcessors", "()I", get_available_processors, ALL_JDKS},
    {"getTotalClassCount", "()J", get_total_class_count, ALL_JDKS},
    {"getUnloadedClassCount", "()J", get_unloaded_class_count, ALL_JDKS},
    {"getVerboseClass", "()Z", get_verbose_class, ALL_JDKS},
    {"getVerboseGC", "()Z", get_verbose_collections, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/VMManagementImpl", runtime_builtins)

BUILTIN(set_verbose_class) {
    classes_set_logging(arguments[0].as_int);
    return NO_VALUE;
}

static const BuiltinRow class_loading_builtins[] = {
    {"setVerboseClass", "(Z)V", set_verbose_class, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/ClassLoadingImpl", class_loading_builtins)

BUILTIN(set_verbose_collections) {
    heap_set_logging(arguments[1].as_int);
    return NO_VALUE;
}

static const BuiltinRow verbose_builtins[] = {
    {"setVerboseGC", "(Z)V", set_verbose_collections, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/MemoryImpl", verbose_builtins)
