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
    {"initialize", NULL, builtin_do_nothing},
    {"getNanoTimeAdjustment", NULL, get_nano_time_adjustment},
    {"getRuntimeArguments", NULL, get_runtime_arguments},
};
REGISTER_BUILTINS("jdk/internal/misc/VM", vm_builtins)

BUILTIN(refuse_to_dump) {
    throw_new(thread, UNSUPPORTED_OPERATION, "Vitro has no class data sharing");
    return NO_VALUE;
}

/* There is no shared archive, so nothing is read from one or noted for one. */
static const BuiltinRow sharing_builtins[] = {
    {"isDumpingClassList0", NULL, builtin_do_nothing},
    {"isDumpingArchive0", NULL, builtin_do_nothing},
    {"isSharingEnabled0", NULL, builtin_do_nothing},
    {"logLambdaFormInvoker", NULL, builtin_do_nothing},
    {"initializeFromArchive", NULL, builtin_do_nothing},
    {"defineArchivedModules", NULL, builtin_do_nothing},
    {"getRandomSeedForDumping", NULL, builtin_do_nothing},
    {"dumpClassList", NULL, refuse_to_dump},
    {"dumpDynamicArchive", NULL, refuse_to_dump},
};
REGISTER_BUILTINS("jdk/internal/misc/CDS", sharing_builtins)

static const BuiltinRow atomic_long_builtins[] = {{"VMSupportsCS8", NULL, builtin_answer_true}};
REGISTER_BUILTINS("java/util/concurrent/atomic/AtomicLong", atomic_long_builtins)

/* No shape of vector is compiled, so the Vector API runs its own Java code. */
BUILTIN(get_maximum_lane_count) {
    return int_value(-1);
}

static const BuiltinRow vector_builtins[] = {
    {"registerNatives", NULL, builtin_do_nothing},
    {"getMaxLaneCount", NULL, get_maximum_lane_count},
};
REGISTER_BUILTINS("jdk/internal/vm/vector/VectorSupport", vector_builtins)

BUILTIN(get_temporary_directory) {
    return object_value(string_new(thread, "/tmp"));
}

BUILTIN(init_agent_properties) {
    return arguments[0];
}

static const BuiltinRow support_builtins[] = {
    {"getVMTemporaryDirectory", NULL, get_temporary_directory},
    {"initAgentProperties", NULL, init_agent_properties},
};
REGISTER_BUILTINS("jdk/internal/vm/VMSupport", support_builtins)
