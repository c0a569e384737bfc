/* jdk.internal.perf.Perf. No other process reads the counters, so they are buffers in the heap. */
#include <string.h>

#include "../support.h"
#include "vitro/outside/outside.h"

static Slot wrap(Thread *thread, Array *bytes) {
    if (!bytes) return NO_VALUE;
    return call_static(thread, "java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;", bytes);
}

/* this, name, variability, units, value */
BUILTIN(create_long) {
    int64_t value = arguments[4].as_long;
    return wrap(thread, byte_array_of(thread, (Bytes){(const uint8_t *)&value, sizeof value}));
}

/* this, name, variability, units, value, capacity */
BUILTIN(create_byte_array) {
    if (!require_object(thread, arguments[4].as_object)) return NO_VALUE;
    Array *bytes = primitive_array_new(thread, TYPE_BYTE, arguments[5].as_int);
    if (!bytes) return NO_VALUE;
    const Array *value = slot_array(arguments[4]);
    int32_t length = value->length < bytes->length ? value->length : bytes->length;
    memcpy(bytes->elements, value->elements, (size_t)length);
    return wrap(thread, bytes);
}

BUILTIN(attach) {
    throw_new(thread, ILLEGAL_ARGUMENT, "Vitro cannot read a process's performance counters");
    return NO_VALUE;
}

BUILTIN(high_resolution_counter) {
    return long_value(outside_monotonic_time());
}

BUILTIN(high_resolution_frequency) {
    return long_value(NANOSECONDS_PER_SECOND);
}

static const BuiltinRow perf_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, ALL_JDKS},
    {"createLong", "(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;", create_long, ALL_JDKS},
    {"createByteArray", "(Ljava/lang/String;II[BI)Ljava/nio/ByteBuffer;", create_byte_array,
     ALL_JDKS},
    {"attach", "(Ljava/lang/String;II)Ljava/nio/ByteBuffer;", attach, JDK_17},
    {"attach0", "(I)Ljava/nio/ByteBuffer;", attach, SINCE_21},
    {"detach", "(Ljava/nio/ByteBuffer;)V", builtin_do_nothing, ALL_JDKS},
    {"highResCounter", "()J", high_resolution_counter, ALL_JDKS},
    {"highResFrequency", "()J", high_resolution_frequency, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/perf/Perf", perf_builtins)
