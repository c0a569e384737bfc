/* Float, Double and StrictMath. */
#include <math.h>

#include "../support.h"
#include "vitro/jdk/foreign_rule.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

/* A slot holds the same bits whichever way they are read. */
BUILTIN(same_bits) {
    return arguments[0];
}

BUILTIN(bits_of_float) {
    float value = arguments[0].as_float;
    if (isnan(value)) outside_nan(&value, sizeof value);
    return float_value(value);
}

BUILTIN(bits_of_double) {
    double value = arguments[0].as_double;
    if (isnan(value)) outside_nan(&value, sizeof value);
    return double_value(value);
}

static const BuiltinRow float_builtins[] = {
    {"floatToRawIntBits", "(F)I", bits_of_float, ALL_JDKS},
    {"intBitsToFloat", "(I)F", same_bits, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/Float", float_builtins)

static const BuiltinRow double_builtins[] = {
    {"doubleToRawLongBits", "(D)J", bits_of_double, ALL_JDKS},
    {"longBitsToDouble", "(J)D", same_bits, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/Double", double_builtins)

/* StrictMath's results are fdlibm's to the last bit, which the C library's are not. libjava has
 * fdlibm behind JNI functions that are pure and never touch their JNIEnv, so they need no gate.
 * Later releases have it in Java. */
typedef double (*Unary)(void *environment, void *class, double x);
typedef double (*Binary)(void *environment, void *class, double x, double y);

/* clang-format off */
#define UNARY_FUNCTIONS(X) \
    X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) \
    X(log) X(log10) X(log1p) X(expm1)
/* clang-format on */
#define BINARY_FUNCTIONS(X) X(atan2) X(IEEEremainder)

/* A portable recording carries each result, since its replay has no libjava to ask. An evaluation
 * in a replay that has no JDK makes do with the C library's function. */
static bool takes_from_libjava(void) {
    return options.java_home && !(recording_is_portable() && journal_mode == JOURNAL_REPLAYING);
}

static Slot strict_result(double result) {
    if (recording_is_portable()) outside_memory(&result, sizeof result);
    return double_value(result);
}

#define IEEEremainder(x, y) remainder(x, y)

#define DEFINE_FUNCTION(name, Signature, ...)                                                      \
    BUILTIN(strict_##name) {                                                                       \
        static Signature function;                                                                 \
        if (!takes_from_libjava()) return strict_result(name(__VA_ARGS__));                        \
        if (!function)                                                                             \
            function = (Signature)jdk_find_in_libjava("Java_java_lang_StrictMath_" #name);         \
        return strict_result(function(NULL, NULL, __VA_ARGS__));                                   \
    }
#define DEFINE_UNARY(name) DEFINE_FUNCTION(name, Unary, arguments[0].as_double)
#define DEFINE_BINARY(name)                                                                        \
    DEFINE_FUNCTION(name, Binary, arguments[0].as_double, arguments[2].as_double)
#define UNARY_ROW(name) {#name, "(D)D", strict_##name, JDK_17},
#define BINARY_ROW(name) {#name, "(DD)D", strict_##name, JDK_17},

UNARY_FUNCTIONS(DEFINE_UNARY)
BINARY_FUNCTIONS(DEFINE_BINARY)

/* IEEE 754 fixes this one. */
BUILTIN(strict_sqrt) {
    return double_value(sqrt(arguments[0].as_double));
}

static const BuiltinRow strict_math_builtins[] = {UNARY_ROW(sqrt) UNARY_FUNCTIONS(UNARY_ROW)
                                                      BINARY_FUNCTIONS(BINARY_ROW)};
REGISTER_BUILTINS("java/lang/StrictMath", strict_math_builtins)
