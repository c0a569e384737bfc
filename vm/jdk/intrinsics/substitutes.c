/* The functions of Math that HotSpot's interpreter also computes without running their bodies.
 * The bodies are slow, and their last digit differs from HotSpot's far more often than libm's. */
#include <math.h>

#include "tables.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

#define MATH "java/lang/Math"

static Slot rounded_as_recorded(double result) {
    return double_value(outside_rounding(result));
}

#define OF_ONE_DOUBLE(function)                                                                    \
    static Slot substitute_##function(const Slot *arguments) {                                     \
        return rounded_as_recorded(function(arguments[0].as_double));                              \
    }

/* Close to a multiple of pi/2, most digits cancel when the argument is reduced, and glibc's tan
 * is then off by hundreds of ulps. Such an argument shows in a very small or very large result.
 * Format 1 has only the lowest byte of the result that it saw, so it must see the same again. */
static bool has_cancelled(double angle, double result) {
    const double small = 0x1p-8;
    return fabs(angle) > 1 && (fabs(result) < small || fabs(result) > 1 / small) &&
           recording_version() > 1;
}

#define OF_ANGLE(function)                                                                         \
    static Slot substitute_##function(const Slot *arguments) {                                     \
        double angle = arguments[0].as_double;                                                     \
        double result = function(angle);                                                           \
        return rounded_as_recorded(has_cancelled(angle, result) ? (double)function##l(angle)       \
                                                                : result);                         \
    }

OF_ANGLE(sin)
OF_ANGLE(cos)
OF_ANGLE(tan)
OF_ONE_DOUBLE(exp)
OF_ONE_DOUBLE(log)

/* libm's double version is no closer than the body is. */
static Slot substitute_log10(const Slot *arguments) {
    return rounded_as_recorded((double)log10l(arguments[0].as_double));
}

static Slot substitute_pow(const Slot *arguments) {
    double base = arguments[0].as_double;
    double exponent = arguments[2].as_double;
    /* C makes these 1. */
    if (fabs(base) == 1 && !isfinite(exponent)) return double_value(NAN);
    if (exponent == 2) return double_value(base * base);
    return rounded_as_recorded(exponent == 0 ? 1 : pow(base, exponent));
}

static Slot substitute_fma(const Slot *arguments) {
    return double_value(
        fma(arguments[0].as_double, arguments[2].as_double, arguments[4].as_double));
}

static Slot substitute_fmaf(const Slot *arguments) {
    return float_value(fmaf(arguments[0].as_float, arguments[1].as_float, arguments[2].as_float));
}

/* Recordings count on this list: it may grow, but never shrink. */
static const struct {
    const char *method;
    Substitute function;
} substitutes[] = {
    {"sin(D)D", substitute_sin},  {"cos(D)D", substitute_cos},   {"tan(D)D", substitute_tan},
    {"exp(D)D", substitute_exp},  {"log(D)D", substitute_log},   {"log10(D)D", substitute_log10},
    {"pow(DD)D", substitute_pow}, {"fma(DDD)D", substitute_fma}, {"fma(FFF)F", substitute_fmaf},
};

Substitute substitute_find(const Method *method) {
    if (method->owner->name != SYMBOL(MATH) || !method->info->file->is_from_image) {
        return NULL;
    }
    if (intrinsics_are_set_aside() && !recorded_has_substitute(method)) return NULL;
    for (size_t i = 0; i < COUNT_OF(substitutes); i++) {
        if (spells_method(substitutes[i].method, method->name, method->descriptor)) {
            return substitutes[i].function;
        }
    }
    return NULL;
}

void substitutes_describe(Buffer *text) {
    for (size_t i = 0; i < COUNT_OF(substitutes); i++) {
        buffer_format(text, MATH ".%s" SUBSTITUTE_MARK "\n", substitutes[i].method);
    }
}
