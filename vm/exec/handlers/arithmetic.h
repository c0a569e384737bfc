/* result = left (operator) right, or left (operator) constant. Overflow wraps, by -fwrapv. */
#ifndef VITRO_EXEC_HANDLERS_ARITHMETIC_H
#define VITRO_EXEC_HANDLERS_ARITHMETIC_H

#include <math.h>

#include "machine.h"

/* Defines both variants from `name##_of`, a function of the two operands. */
#define BOTH_VARIANTS(name)                                                                        \
    OPERATION(name) {                                                                              \
        return name##_of(vm, *left(vm), *right(vm));                                               \
    }                                                                                              \
    OPERATION(name##_CONSTANT) {                                                                   \
        return name##_of(vm, *left(vm), vm.instruction->constant);                                 \
    }

#define BINARY(name, value)                                                                        \
    INLINE SlowPath name##_of(Machine vm, Slot a, Slot b) {                                        \
        return produce(vm, value);                                                                 \
    }                                                                                              \
    BOTH_VARIANTS(name)

#define UNARY(name, value)                                                                         \
    OPERATION(name) {                                                                              \
        Slot a = *left(vm);                                                                        \
        return produce(vm, value);                                                                 \
    }

#define DIVISION(name, member, value)                                                              \
    INLINE SlowPath name##_of(Machine vm, Slot a, Slot b) {                                        \
        if (UNLIKELY(b.member == 0)) return leave_for(vm, slow_division_by_zero);                  \
        return produce(vm, value);                                                                 \
    }                                                                                              \
    BOTH_VARIANTS(name)

BINARY(ADD_INT, int_value(a.as_int + b.as_int))
BINARY(SUBTRACT_INT, int_value(a.as_int - b.as_int))
BINARY(MULTIPLY_INT, int_value((a.as_int) * (b.as_int)))
BINARY(AND_INT, int_value((a.as_int) & (b.as_int)))
BINARY(OR_INT, int_value(a.as_int | b.as_int))
BINARY(XOR_INT, int_value(a.as_int ^ b.as_int))
BINARY(SHIFT_LEFT_INT, int_value((int32_t)((uint32_t)a.as_int << (b.as_int & 31))))
BINARY(SHIFT_RIGHT_INT, int_value(a.as_int >> (b.as_int & 31)))
BINARY(SHIFT_UNSIGNED_INT, int_value((int32_t)((uint32_t)a.as_int >> (b.as_int & 31))))
UNARY(NEGATE_INT, int_value(-a.as_int))

BINARY(ADD_LONG, long_value(a.as_long + b.as_long))
BINARY(SUBTRACT_LONG, long_value(a.as_long - b.as_long))
BINARY(MULTIPLY_LONG, long_value((a.as_long) * (b.as_long)))
BINARY(AND_LONG, long_value((a.as_long) & (b.as_long)))
BINARY(OR_LONG, long_value(a.as_long | b.as_long))
BINARY(XOR_LONG, long_value(a.as_long ^ b.as_long))
BINARY(SHIFT_LEFT_LONG, long_value((int64_t)(a.bits << (b.as_int & 63))))
BINARY(SHIFT_RIGHT_LONG, long_value(a.as_long >> (b.as_int & 63)))
BINARY(SHIFT_UNSIGNED_LONG, long_value((int64_t)(a.bits >> (b.as_int & 63))))
BINARY(COMPARE_LONG, int_value((a.as_long > b.as_long) - (a.as_long < b.as_long)))
UNARY(NEGATE_LONG, long_value(-a.as_long))

/* The processor traps on the least value divided by -1, where Java wraps. */
DIVISION(DIVIDE_INT, as_int, int_value(b.as_int == -1 ? -a.as_int : a.as_int / b.as_int))
DIVISION(REMAINDER_INT, as_int, int_value(b.as_int == -1 ? 0 : a.as_int % b.as_int))
DIVISION(DIVIDE_LONG, as_long, long_value(b.as_long == -1 ? -a.as_long : a.as_long / b.as_long))
DIVISION(REMAINDER_LONG, as_long, long_value(b.as_long == -1 ? 0 : a.as_long % b.as_long))

/* compare_low gives -1 for a NaN, as fcmpl does, and compare_high gives 1. */
INLINE Slot compare_low(double a, double b) {
    return int_value((a > b) - !(a >= b));
}

INLINE Slot compare_high(double a, double b) {
    return int_value(!(a <= b) - (a < b));
}

BINARY(ADD_FLOAT, float_value(a.as_float + b.as_float))
BINARY(SUBTRACT_FLOAT, float_value(a.as_float - b.as_float))
BINARY(MULTIPLY_FLOAT, float_value((a.as_float) * (b.as_float)))
BINARY(DIVIDE_FLOAT, float_value(a.as_float / b.as_float))
BINARY(REMAINDER_FLOAT, float_value(fmodf(a.as_float, b.as_float)))
BINARY(COMPARE_LOW_FLOAT, compare_low(a.as_float, b.as_float))
BINARY(COMPARE_HIGH_FLOAT, compare_high(a.as_float, b.as_float))
UNARY(NEGATE_FLOAT, float_value(-a.as_float))

/* Reading back a double that was just stored costs four times as much as adding to it, so the
 * result is also handed on in a register. */
INLINE SlowPath produce_double(Machine vm, double value) {
    vm.last = value;
    result(vm)->as_double = value;
    return proceed(vm);
}

#define DOUBLE_VARIANT(name, value)                                                                \
    OPERATION(name) {                                                                              \
        return produce_double(vm, value);                                                          \
    }

#define DOUBLE_BINARY(name, sign)                                                                  \
    DOUBLE_VARIANT(name, left(vm)->as_double sign right(vm)->as_double)                            \
    DOUBLE_VARIANT(name##_CONSTANT, left(vm)->as_double sign vm.instruction->constant.as_double)   \
    DOUBLE_VARIANT(name##_LAST_LEFT, vm.last sign right(vm)->as_double)                            \
    DOUBLE_VARIANT(name##_LAST_LEFT_CONSTANT, vm.last sign vm.instruction->constant.as_double)     \
    DOUBLE_VARIANT(name##_LAST_RIGHT, left(vm)->as_double sign vm.last)

DOUBLE_BINARY(ADD_DOUBLE, +)
DOUBLE_BINARY(SUBTRACT_DOUBLE, -)
DOUBLE_BINARY(MULTIPLY_DOUBLE, *)
DOUBLE_BINARY(DIVIDE_DOUBLE, /)
BINARY(REMAINDER_DOUBLE, double_value(fmod(a.as_double, b.as_double)))
BINARY(COMPARE_LOW_DOUBLE, compare_low(a.as_double, b.as_double))
BINARY(COMPARE_HIGH_DOUBLE, compare_high(a.as_double, b.as_double))
UNARY(NEGATE_DOUBLE, double_value(-a.as_double))

/* The whole body of a method that has a substitute. */
OPERATION(SUBSTITUTE) {
    return produce(vm, vm.instruction->substitute(left(vm)));
}

/* Java saturates, and makes a NaN 0; in C both are undefined. */
INLINE Slot round_to_int(double value) {
    if (LIKELY(fabs(value) < 0x1p31)) return int_value((int32_t)value);
    if (isnan(value)) return int_value(0);
    return int_value(value > 0 ? INT32_MAX : INT32_MIN);
}

INLINE Slot round_to_long(double value) {
    if (LIKELY(fabs(value) < 0x1p63)) return long_value((int64_t)value);
    if (isnan(value)) return long_value(0);
    return long_value(value > 0 ? INT64_MAX : INT64_MIN);
}

UNARY(INT_TO_LONG, long_value(a.as_int))
UNARY(INT_TO_FLOAT, float_value((float)a.as_int))
DOUBLE_VARIANT(INT_TO_DOUBLE, left(vm)->as_int)
UNARY(INT_TO_BYTE, int_value((int8_t)a.as_int))
UNARY(INT_TO_CHAR, int_value((uint16_t)a.as_int))
UNARY(INT_TO_SHORT, int_value((int16_t)a.as_int))
UNARY(LONG_TO_INT, int_value((int32_t)a.as_long))
UNARY(LONG_TO_FLOAT, float_value((float)a.as_long))
UNARY(LONG_TO_DOUBLE, double_value((double)a.as_long))
UNARY(FLOAT_TO_INT, round_to_int(a.as_float))
UNARY(FLOAT_TO_LONG, round_to_long(a.as_float))
UNARY(FLOAT_TO_DOUBLE, double_value(a.as_float))
UNARY(DOUBLE_TO_INT, round_to_int(a.as_double))
UNARY(DOUBLE_TO_LONG, round_to_long(a.as_double))
UNARY(DOUBLE_TO_FLOAT, float_value((float)a.as_double))

#endif
