/* jdk.internal.misc.VM, and the other classes through which the library asks what this VM has. */
#include "../support.h"
#include "vitro/corelib/strings.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"

/* The nanoseconds since the given second, or -1 if that is too far off. */
BUILTIN(get_nano_time_adjustment) {
    const int64_t farthest = INT64_C(1) << 32;
    int64_t now = outside_wall_time();
    int64_t seconds = now / NANOSECONDS_PER_SECOND - arguments[0].as_long;
    if (seconds >= farthest || seconds <= -farthest) return long_value(-1);
    return long_value(seconds * NANOSECONDS_PER_SECOND + now % NANOSECONDS_PER_SECOND);
}

BUILTIN(get_runtime_arguments) {
    return object_value(string_array_of(thread, &options.arguments));
}

static const BuiltinRow vm_builtins[] = {
    {"initialize", "()V", builtin_do_nothing, ALL_JDKS},
    {"getNanoTimeAdjustment", "(J)J", get_nano_time_adjustment, ALL_JDKS},
    {"getRuntimeArguments", "()[Ljava/lang/String;", get_runtime_arguments, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/misc/VM", vm_builtins)

BUILTIN(is_preview_enabled) {
    return int_value(options.enable_preview);
}

static const BuiltinRow preview_builtins[] = {
    {"isPreviewEnabled", "()Z", is_preview_enabled, SINCE_21},
};
REGISTER_BUILTINS("jdk/internal/misc/PreviewFeatures", preview_builtins)

BUILTIN(refuse_to_dump) {
    throw_new(thread, UNSUPPORTED_OPERATION, "Vitro has no class data sharing");
    return NO_VALUE;
}

/* There is no shared archive, so nothing is read from one or noted for one. */
static const BuiltinRow sharing_builtins[] = {
    {"getCDSConfigStatus", "()I", builtin_do_nothing, JDK_25},
    {"needsClassInitBarrier0", "(Ljava/lang/Class;)Z", builtin_do_nothing, JDK_25},
    {"isDumpingClassList0", "()Z", builtin_do_nothing, UNTIL_21},
    {"isDumpingArchive0", "()Z", builtin_do_nothing, UNTIL_21},
    {"isSharingEnabled0", "()Z", builtin_do_nothing, UNTIL_21},
    {"logLambdaFormInvoker", "(Ljava/lang/String;)V", builtin_do_nothing, ALL_JDKS},
    {"initializeFromArchive", "(Ljava/lang/Class;)V", builtin_do_nothing, ALL_JDKS},
    {"defineArchivedModules", "(Ljava/lang/ClassLoader;Ljava/lang/ClassLoader;)V",
     builtin_do_nothing, ALL_JDKS},
    {"getRandomSeedForDumping", "()J", builtin_do_nothing, ALL_JDKS},
    {"dumpClassList", "(Ljava/lang/String;)V", refuse_to_dump, ALL_JDKS},
    {"dumpDynamicArchive", "(Ljava/lang/String;)V", refuse_to_dump, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/misc/CDS", sharing_builtins)

static const BuiltinRow atomic_long_builtins[] = {
    {"VMSupportsCS8", "()Z", builtin_answer_true, UNTIL_21},
};
REGISTER_BUILTINS("java/util/concurrent/atomic/AtomicLong", atomic_long_builtins)

/* No shape of vector is compiled, so the Vector API runs its own Java code. */
BUILTIN(get_maximum_lane_count) {
    return int_value(-1);
}

BUILTIN(get_processor_features) {
    return object_value(string_new(thread, ""));
}

static const BuiltinRow vector_builtins[] = {
    {"getCPUFeatures", "()Ljava/lang/String;", get_processor_features, JDK_25},
    {"registerNatives", "()I", builtin_do_nothing, ALL_JDKS},
    {"getMaxLaneCount", "(Ljava/lang/Class;)I", get_maximum_lane_count, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/vm/vector/VectorSupport", vector_builtins)

BUILTIN(get_temporary_directory) {
    return object_value(string_new(thread, "/tmp"));
}

BUILTIN(init_agent_properties) {
    return arguments[0];
}

static const BuiltinRow support_builtins[] = {
    {"getVMTemporaryDirectory", "()Ljava/lang/String;", get_temporary_directory, ALL_JDKS},
    {"initAgentProperties", "(Ljava/util/Properties;)Ljava/util/Properties;", init_agent_properties,
     ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/vm/VMSupport", support_builtins)
