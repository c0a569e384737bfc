#include "arithmetic.h"

#include <math.h>

#define OPERATOR_SPELLING(name, spelling, precedence) spelling,

const char *operator_spelling(Operator operation) {
    static const char *const spellings[] = {BINARY_OPERATORS(OPERATOR_SPELLING)};
    return spellings[operation];
}

Operator operator_of_opcode(Opcode opcode) {
    switch (opcode) {
    case OPCODE_IADD ... OPCODE_DREM: return OPERATOR_ADD + (opcode - OPCODE_IADD) / 4;
    case OPCODE_ISHL ... OPCODE_LXOR: return OPERATOR_SHIFT_LEFT + (opcode - OPCODE_ISHL) / 2;
    default: return OPERATOR_COUNT;
    }
}

static bool is_real(Type type) {
    return type == TYPE_FLOAT || type == TYPE_DOUBLE;
}

static double real_of(Slot value, Type type) {
    return type == TYPE_FLOAT ? value.as_float : value.as_double;
}

static int64_t integer_of(Slot value, Type type) {
    return type == TYPE_LONG ? value.as_long : value.as_int;
}

static bool compare(Operator operation, bool is_less, bool is_equal, bool is_greater) {
    switch (operation) {
    case OPERATOR_EQUAL: return is_equal;
    case OPERATOR_NOT_EQUAL: return !is_equal;
    case OPERATOR_LESS: return is_less;
    case OPERATOR_GREATER_OR_EQUAL: return is_greater || is_equal;
    case OPERATOR_GREATER: return is_greater;
    default: return is_less || is_equal;
    }
}

/* A double has more than twice a float's digits, so rounding twice gives the float's own result. */
static double calculate_real(Operator operation, double left, double right) {
    switch (operation) {
    case OPERATOR_ADD: return left + right;
    case OPERATOR_SUBTRACT: return left - right;
    case OPERATOR_MULTIPLY: return left * right;
    case OPERATOR_DIVIDE: return left / right;
    default: return fmod(left, right);
    }
}

static int64_t calculate_integer(Operator operation, int64_t left, int64_t right, bool is_long) {
    int distance = (int)right & (is_long ? 63 : 31);
    switch (operation) {
    case OPERATOR_ADD: return left + right;
    case OPERATOR_SUBTRACT: return left - right;
    case OPERATOR_MULTIPLY: return left * right;
    case OPERATOR_DIVIDE: return right == -1 ? -left : left / right;
    case OPERATOR_REMAINDER: return right == -1 ? 0 : left % right;
    case OPERATOR_SHIFT_LEFT: return (int64_t)((uint64_t)left << distance);
    case OPERATOR_SHIFT_RIGHT: return left >> distance;
    case OPERATOR_SHIFT_UNSIGNED:
        return (int64_t)((is_long ? (uint64_t)left : (uint32_t)left) >> distance);
    case OPERATOR_AND: return left & right;
    case OPERATOR_OR: return left | right;
    default: return left ^ right;
    }
}

bool calculate(Operator operation, Type type, Slot left, Slot right, Slot *result) {
    bool is_comparison = operation >= OPERATOR_EQUAL;
    if (is_real(type)) {
        double x = real_of(left, type);
        double y = real_of(right, type);
        *result = is_comparison
                      ? int_value(compare(operation, (x < y), x == y, (x > y)))
                      : convert(double_value(calculate_real(operation, x, y)), TYPE_DOUBLE, type);
        return true;
    }
    bool is_shift = operation >= OPERATOR_SHIFT_LEFT && operation <= OPERATOR_SHIFT_UNSIGNED;
    int64_t x = integer_of(left, type);
    int64_t y = integer_of(right, is_shift ? TYPE_INT : type);
    if (y == 0 && (operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER)) return false;
    *result = is_comparison
                  ? int_value(compare(operation, (x < y), x == y, (x > y)))
                  : convert(long_value(calculate_integer(operation, x, y, type == TYPE_LONG)),
                            TYPE_LONG, type);
    return true;
}

Slot negate(Type type, Slot value) {
    if (is_real(type)) return convert(double_value(-real_of(value, type)), TYPE_DOUBLE, type);
    return convert(long_value(-integer_of(value, type)), TYPE_LONG, type);
}

static int64_t saturate(double real, bool is_long) {
    int64_t largest = is_long ? INT64_MAX : INT32_MAX;
    if (isnan(real)) return 0;
    if (real >= (double)largest) return largest;
    return real <= (double)(-largest - 1) ? -largest - 1 : (int64_t)real;
}

Slot convert(Slot value, Type from, Type to) {
    if (from == to) return value;
    if (is_real(from) && is_real(to)) {
        return to == TYPE_FLOAT ? float_value((float)value.as_double)
                                : double_value(value.as_float);
    }
    int64_t integer =
        is_real(from) ? saturate(real_of(value, from), to == TYPE_LONG) : integer_of(value, from);
    switch (to) {
    case TYPE_FLOAT: return float_value((float)integer);
    case TYPE_DOUBLE: return double_value((double)integer);
    case TYPE_LONG: return long_value(integer);
    case TYPE_BYTE: return int_value((int8_t)integer);
    case TYPE_SHORT: return int_value((int16_t)integer);
    case TYPE_CHAR: return int_value((uint16_t)integer);
    default: return int_value((int32_t)integer);
    }
}

Shuffle shuffle_of_opcode(Opcode opcode) {
    static const Shuffle shuffles[] = {{1, ""},      {2, ""},       {1, "00"},
                                       {2, "101"},   {3, "2012"},   {2, "0101"},
                                       {3, "12012"}, {4, "230123"}, {2, "10"}};
    if (opcode < OPCODE_POP || opcode > OPCODE_SWAP) return (Shuffle){0};
    return shuffles[opcode - OPCODE_POP];
}

Type conversion_result(Opcode opcode) {
    return (Type)(opcode >= OPCODE_I2B ? "BCS"[opcode - OPCODE_I2B] : *opcode_table[opcode].pushes);
}
